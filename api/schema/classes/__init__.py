"""Classes, their pupils and their progress."""

from api.graphql.prices import Prices
from api.schema.classes.answers import AnswerMutations
from api.schema.classes.lists import ListMutations, ListQueries
from api.schema.classes.mutations import ClassMutations
from api.schema.classes.progress import MAX_LISTED
from api.schema.classes.school_class import ClassQueries
from api.schema.common.parts import SchemaParts

PARTS = SchemaParts(
    queries=(ClassQueries, ListQueries),
    mutations=(ClassMutations, ListMutations, AnswerMutations),
    prices=Prices(
        surcharges={
            "Class.pupils": 50,
            "Class.colleagues": 50,
            "Class.progress": 1_500,
            "Class.weeks": 1_500,
            "Class.mostMissed": 1_500,
            "Class.progressCsv": 1_500,
            "Query.pupilNames": 500,
        },
        lengths={
            "Query.myClasses": 5,
            "Query.pupilPictures": 60,
            "Query.pupilNames": 30,
            "Class.pupils": 30,
            "Class.colleagues": 2,
            "Class.progress": 24,
            "Class.weeks": 36,
            "Class.mostMissed": MAX_LISTED,
            "PupilProgress.skills": 20,
            "PupilProgress.weeks": 36,
            "PupilProgress.missed": MAX_LISTED,
            "PupilProgress.overruled": MAX_LISTED,
            "SkillProgress.missed": MAX_LISTED,
            "PupilList.pupils": 30,
            "PupilList.ignoredRows": 5,
            "PupilList.ignoredSheets": 2,
        },
        rationed={"Mutation.readPupilList"},
    ),
)
