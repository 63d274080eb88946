"""One module for each channel. It defines `CHANNEL`, and its name is the destination's `kind`."""

import pkgutil
from importlib import import_module

from pgaswatch_server.alerts.notifications.channel import Channel

CHANNELS: dict[str, Channel] = {
    module.name: import_module(f"{__name__}.{module.name}").CHANNEL
    for module in pkgutil.iter_modules(__path__)
}


def check_channel_settings() -> None:
    for channel in CHANNELS.values():
        channel.settings.load()
