"""`serve`."""

import click


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8484, or any that is free.")
@click.option("--lan", is_flag=True, help="Let your phone and your players' in, over your network.")
@click.option("--new-token", is_flag=True, help="End the GM's old --lan address, and make another.")
@click.option("--browser/--no-browser", default=True, help="Open the page.")
def serve(port: int | None, lan: bool, new_token: bool, browser: bool) -> None:
    """Start the web page."""
    from mantlet.web.serving import server

    server.serve(port, lan, browser, click.echo, new_token=new_token)
