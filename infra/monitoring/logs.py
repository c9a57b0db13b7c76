"""One log, on standard error, for our lines and the libraries'."""

import logging
import sys
from contextvars import ContextVar

import structlog
from structlog.typing import EventDict, Processor

from infra.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def configure_logs(settings: Settings) -> None:
    shared: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        _add_request_id,
        # As text: the richer formatters print local variables, which hold tokens and seeds.
        structlog.processors.format_exc_info,
    ]
    renderer = _renderer(settings.log_format)
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=shared)
    )
    # The level is ours alone: at theirs, libraries log every frame, tokens included.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(capture=True)
    logging.getLogger("uvicorn.error").addFilter(_is_not_about_a_bad_frame)
    logger = logging.getLogger("tablee")
    logger.setLevel(settings.log_level.upper())
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *_: logger,
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
    )


def _renderer(log_format: str) -> Processor:
    is_terminal = sys.stderr.isatty()
    if log_format == "console" or (log_format == "auto" and is_terminal):
        return structlog.dev.ConsoleRenderer(
            colors=is_terminal, exception_formatter=structlog.dev.plain_traceback
        )
    return structlog.processors.JSONRenderer()


def _add_request_id(_logger: object, _level: str, line: EventDict) -> EventDict:
    if current := request_id.get():
        line["request_id"] = current
    return line


def _is_not_about_a_bad_frame(record: logging.LogRecord) -> bool:
    """Uvicorn would let any client write a stack trace here. The close code says enough."""
    return not str(record.msg).startswith("Invalid UTF-8 sequence")
