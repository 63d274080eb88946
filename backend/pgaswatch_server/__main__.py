from pgaswatch.system.exit_status import run_command
from pgaswatch_server.hosting.cli.main import cli

if __name__ == "__main__":
    run_command(cli)
