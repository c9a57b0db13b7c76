"""The operator's site."""

from api.graphql.prices import Prices
from api.schema.common.parts import SchemaParts
from api.schema.site.operations import SiteQueries, SiteSubscriptions
from services.site.state import MAX_PAGES

PARTS = SchemaParts(
    queries=[SiteQueries],
    subscriptions=[SiteSubscriptions],
    prices=Prices(surcharges={"Query.sitePage": 20_000}, lengths={"Site.pages": 2 * MAX_PAGES}),
)
