"""Classes, through the API."""

from api.schema import schema
from bench.school_year import fill_year
from domain.game import SeatedPupil
from infra.postgres.database import connect
from tests.support.accounts import PASSWORD, call, holder_of, new_login
from tests.support.clients import Client

CLASS = (
    "id name timeZone isMine colleagues { login player { id } } pupils { id name picture level }"
)
REFUSAL = "... on Refusal { code reason limit }"


async def new_teacher(http, server):
    """Their `login` is set."""
    guest, login = await Client(http, server).sign_in(), new_login()
    teacher = holder_of(await call(guest, "register", login=login, password=PASSWORD), guest)
    teacher.login = login
    return teacher


async def change(client, mutation, /, **arguments):
    """Sends a mutation of classes, and gives the class or the refusal."""
    field = schema.mutation_type.fields[mutation]
    declared = ", ".join(f"${key}: {field.args[key].type}" for key in arguments)
    passed = ", ".join(f"{key}: ${key}" for key in arguments)
    found = f"... on Class {{ {CLASS} }}" if str(field.type) == "ClassResult!" else ""
    document = f"mutation ({declared}) {{ it: {mutation}({passed}) {{ {found} {REFUSAL} }} }}"
    return (await client.data(document, **arguments))["it"]


async def new_class(teacher, *pupils, **fields):
    return await change(teacher, "createClass", input={"name": "CE1", "pupils": pupils, **fields})


async def read_class(client, class_id, select=CLASS):
    document = f"query ($id: ID!) {{ class(id: $id) {{ {select} }} }}"
    return (await client.data(document, id=class_id))["class"]


def names(found):
    return [pupil["name"] for pupil in found["pupils"]]


async def with_past_lessons(teacher, found, lessons, **options):
    """Returns a count of the pupils' answers, which the server had no part in."""
    pupils = [SeatedPupil(pupil["id"], pupil["level"]) for pupil in found["pupils"]]
    async with connect(teacher.server.environment["DATABASE_URL"]) as database:
        return await fill_year(database, teacher.id, pupils, lessons, **options)
