"""The file that a teacher starts from."""

# Semicolons for French spreadsheets, whose decimals take the comma.
_TEMPLATES = {
    "fr": """\
monde;question;réponse;faux 1;faux 2;faux 3;compétence;niveau;accents;type
Nombres;Combien font 6 + 9 ?;15;;;;calcul;1;;
Nombres;Quelle est la moitié de 5 ?;2,5;;;;calcul;3;;
Mots;Écris le nom de la saison la plus chaude.;été | l'été;;;;orthographe;2;oui;
Nature;Quel animal a des plumes ?;le canard;le lapin;la truite;le lézard;animaux;1;;
Corps;Combien de doigts a une main ?;5 | cinq;;;;le corps;1;;
Corps;Mime quelqu'un qui se brosse les dents.;;;;;expression;;;à jouer
Parapluie;Combien de jours y a-t-il dans une semaine ?;7 | sept;;;;calendrier;;;
""",
    "en": """\
world,question,answer,wrong 1,wrong 2,wrong 3,skill,level,accents,type
Numbers,What is 6 + 9?,15,,,,sums,1,,
Numbers,What is half of 5?,2.5,,,,sums,3,,
Words,Write the French word for summer.,été | l'été,,,,spelling,3,yes,
Nature,Which animal has feathers?,a duck,a rabbit,a trout,a lizard,animals,1,,
Body,How many toes are on one foot?,5 | five,,,,the body,1,,
Body,Mime someone brushing their teeth.,,,,,acting,,,perform
Umbrella,How many days are there in a week?,7 | seven,,,,calendar,,,
""",
}


def template(language: str) -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and ignores it if a `sep=` line follows."""
    return _TEMPLATES[language].replace("\n", "\r\n").encode("utf-8-sig")
