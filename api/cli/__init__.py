"""The `tablee` command. Each subcommand imports what it needs, so that the others start fast."""

import sys

import click

from api.cli.admin import admin
from api.cli.backup import backup, restore
from api.cli.doctor import doctor
from api.cli.export import export
from api.cli.pack import pack
from api.cli.serve import serve
from api.cli.simulate import simulate
from api.cli.site import site
from api.cli.verify import rebuild, verify
from infra.backup.manifest import BackupError
from infra.errors import StartupError, Unavailable


@click.group()
@click.version_option(package_name="tablee")
def tablee() -> None:
    """A multiplayer server for children's board games."""


tablee.add_command(serve)
tablee.add_command(admin)
tablee.add_command(site)
tablee.add_command(pack)
tablee.add_command(export)
tablee.add_command(verify)
tablee.add_command(rebuild)
tablee.add_command(simulate)
tablee.add_command(backup)
tablee.add_command(restore)
tablee.add_command(doctor)


@tablee.command()
def schema() -> None:
    """Print the GraphQL schema."""
    from graphql import print_schema

    from api.schema import schema as served

    click.echo(print_schema(served))


@tablee.command()
def fetch_graphiql() -> None:
    """Download GraphiQL, if that failed at set-up."""
    from api.routes.graphiql.fetching import FetchFailed, fetch

    try:
        fetch()
    except FetchFailed as error:
        raise click.ClickException(str(error)) from None
    click.echo("GraphiQL is installed.")


def main() -> None:
    try:
        sys.exit(tablee.main(standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        sys.exit(1)
    except (StartupError, BackupError) as error:
        _fail(str(error))
    except Unavailable as error:
        _fail(f"Postgres stopped answering: {error}")


def _fail(cause: str, status: int = 1) -> None:
    click.echo(f"tablee: {' '.join(cause.split())}", err=True)
    sys.exit(status)
