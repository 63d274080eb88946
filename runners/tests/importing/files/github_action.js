window.BENCHMARK_DATA = {
  "entries": {
    "RMA": [
      {"commit": {"id": "aaaaaaa", "message": "First\n\nBody", "timestamp": "2026-05-03T14:00:00Z"},
       "date": 1777903200000, "tool": "googlecpp",
       "benches": [{"name": "put", "value": 88.5, "unit": "ns/iter"}]},
      {"commit": {"id": "bbbbbbb", "message": "Second", "timestamp": "2026-05-14T14:00:00Z"},
       "date": 1778853600000, "tool": "catch2",
       "benches": [{"name": "put", "value": 1.25, "unit": "us"}]}
    ],
    "Own": [
      {"commit": {"id": "bbbbbbb", "message": "Second", "timestamp": "2026-05-14T14:00:00Z"},
       "date": 1778853600000, "tool": "customBiggerIsBetter",
       "benches": [{"name": "score", "value": 7, "unit": "points"}]}
    ]
  }
}
