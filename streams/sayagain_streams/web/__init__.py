"""A worker's HTTP side: `/v1/decide`, metrics, health checks and the live page."""

from sayagain_streams.web.access import check_address
from sayagain_streams.web.server import start, url_of

__all__ = ["check_address", "start", "url_of"]
