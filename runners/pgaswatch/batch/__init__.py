"""The launches of one allocation. A batch needs only its folder: no server, git or agent."""
