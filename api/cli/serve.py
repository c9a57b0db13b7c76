"""`tablee serve`."""

import gc
import io

import click
from click.core import ParameterSource

from api.cli.installation import installation
from api.server import wsl

IMPORTED_BETWEEN_COLLECTIONS = 100_000  # objects; imports leave little garbage


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    help="How many processes serve.",
)
@click.option("--lan", is_flag=True, help="Let tablets on this network in, and show their address.")
def serve(host: str, port: int, workers: int, lan: bool) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    gc.set_threshold(IMPORTED_BETWEEN_COLLECTIONS)
    from api.server import listener

    if lan:
        if click.get_current_context().get_parameter_source("host") is not ParameterSource.DEFAULT:
            raise click.UsageError("Give --lan or --host, not both.")
        host = listener.EVERY_INTERFACE

    with listener.bind(host, port) as socket, installation(stopped_status=0) as settings:
        from api.server import process
        from api.server.workers import supervise

        def announce() -> None:
            lines = [f"Tablée is ready at {listener.address_of(socket)}"]
            if lan:
                lines.append(invitation(listener.network_addresses(socket)))
            click.echo("\n".join(lines), color=True)  # the QR code is drawn in colours

        if workers == 1:
            process.serve(settings, socket, announce)
        else:
            supervise(workers, settings, socket, announce)


def invitation(addresses: list[str]) -> str:
    """What to show somebody who holds a tablet. The first address is the likeliest."""
    import segno

    if not addresses:
        return "This machine is on no network, so no tablet can reach it yet."
    first, *others = addresses
    if wsl.is_hidden_from_the_network():
        return wsl.advice(first)
    code = io.StringIO()
    segno.make_qr(first).terminal(code, border=2)
    lines = [f"On a tablet on the same network, open {first} or scan this:", code.getvalue()]
    return "\n".join(lines + [f"If that fails, try {other}" for other in others])
