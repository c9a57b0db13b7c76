"""Words that help to tell a first name from a last. They are written without accents."""

# Common among children in French- and English-speaking schools, and rare as last names.
FIRST_NAMES = frozenset(
    """
    aaron abigail adele agathe aicha alba alex alexandre alice alicia alix ambre amelia amelie
    amine amir amy ana anais anna anne antoine apolline arthur augustin ava axel aya ayden baptiste
    bastien ben camille candice capucine celia charlie charlotte chloe claire clara clemence daisy
    diego eden elena elias elijah elina eliott elisa elise ella eloise elsa emile emilie emily emma
    enzo erin esteban ethan eva evan evie fatima fatou florian freya gabin gabriel gaspard george
    giulia grace hannah harry hugo ibrahim ilyes imran ines iris isaac isabella isla ismael ivy jack
    jacob jade jean jeanne jessica joshua jules julia julie juliette kais kenza kevin kylian lana
    laura lea leah leila lena leo leon leonie liam lila lilou lily lina lisa livia lola lou louane
    louise louna luca lucie lucy luna lya lyam mael maelle maelys malo manon margaux margot maria
    marius mary maryam mateo matheo mathilde mathis max maxence maxime maya mehdi mia mila milo
    mohamed mohammed moussa muhammad nael nathan nina ninon noa noah noam noe noemie nolan nora
    nour oceane oliver olivia omar oscar paul pauline poppy quentin raphael rayan romane romy ruby
    sacha sam samuel sara sarah sofia sophia sophie tao theo tiago timeo timothee titouan tom
    valentine victoire victor victoria william yanis yasmine youssef zelie zoe
    """.split()  # noqa: SIM905
)

# A first name that begins with one of these may go on, even with no hyphen: Jean Baptiste.
COMPOUND_STARTS = frozenset(("anne", "jean", "lily", "marie", "mary", "mohamed", "pierre"))
COMPOUND_ENDS = FIRST_NAMES | {"ali", "ann", "jane", "louis", "marie", "pierre", "rose"}

# These begin a last name: Le Gall, van Dijk.
PARTICLES = frozenset(
    ("al", "da", "de", "del", "der", "des", "di", "dos", "du", "el", "la", "le", "van", "von")
)
