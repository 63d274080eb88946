// UPC++'s progress, futures, promises, LPC, global pointers, shared heap and distributed objects.
#include "families/overhead/overhead.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::overhead {

static void measure_futures(Session& session) {
  measure(session, "ready_future", [](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      upcxx::future<Word> ready = upcxx::make_future(i);
      keep(ready);
      sum += ready.wait();
    }
    return sum;
  });

  measure(session, "then", [](Word times) {
    upcxx::future<Word> one = upcxx::make_future(Word{1});
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      keep(one);
      upcxx::future<Word> product = one.then([i](Word factor) { return factor * i; });
      keep(product);
      sum += product.wait();
    }
    return sum;
  });

  measure(session, "when_all", [](Word times) {
    upcxx::future<Word> three = upcxx::make_future(Word{3}), two = upcxx::make_future(Word{2});
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      keep(three);
      keep(two);
      upcxx::future<Word, Word> both = upcxx::when_all(three, two);
      keep(both);
      const auto [first, second] = both.wait();
      sum += (first - second) * i;
    }
    return sum;
  });

  measure(session, "promise", [](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      upcxx::promise<Word> promise;
      upcxx::future<Word> future = promise.get_future();
      keep(future);
      promise.fulfill_result(i);
      keep(future);
      sum += future.wait();
    }
    return sum;
  });
}

static void measure_progress(Session& session) {
  upcxx::persona& self = upcxx::current_persona();

  // One callback per sample shows that the calls do make progress.
  static bool called_back;
  measure(session, "progress", [&](Word times) {
    called_back = false;
    self.lpc_ff([] { called_back = true; });
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      upcxx::progress();
      sum += i;
    }
    return called_back ? sum : 0;
  });

  measure(session, "lpc", [&](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) sum += self.lpc([i] { return i; }).wait();
    return sum;
  });
}

static void measure_memory(Session& session) {
  const SharedArrays<Word> words(1);
  *words.local() = mark_of(upcxx::rank_me());
  const auto& node = upcxx::local_team();
  const int neighbour = node[(node.rank_me() + 1) % node.rank_n()];
  upcxx::global_ptr<Word> word = words[neighbour];

  measure(session, "is_local", [&](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      keep(word);
      if (word.is_local()) sum += i;
    }
    return sum;
  });

  measure(session, "local", [&](Word times) {
    const Word mark = mark_of(neighbour);
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      keep(word);
      if (*word.local() == mark) sum += i;
    }
    return sum;
  });

  measure(session, "allocate", [](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      Word* block = static_cast<Word*>(upcxx::allocate(allocated_bytes));
      if (!block) break;
      *block = i;
      keep(block);
      sum += *block;
      upcxx::deallocate(block);
    }
    return sum;
  });
}

static void measure_lookup(Session& session) {
  const Word mark = mark_of(upcxx::rank_me());
  upcxx::dist_object<Word> before(Word{0}), sought(mark), after(Word{0});
  upcxx::dist_id<Word> id = sought.id();
  measure(session, "dist_object_lookup", [&](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      keep(id);
      if (*id.here() == mark) sum += i;
    }
    return sum;
  });
}

static void run(Session& session) {
  measure_progress(session);
  measure_futures(session);
  measure_memory(session);
  measure_lookup(session);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::overhead
