from pgaswatch_server.web.outbound import client_for


def post(url: str, body: str, headers: dict[str, str]) -> None:
    """Reads none of the answer, which could be of any size."""
    headers = {**headers, "Content-Type": "application/json"}
    with (
        client_for(url) as client,
        client.stream("POST", url, content=body, headers=headers) as answer,
    ):
        answer.raise_for_status()
