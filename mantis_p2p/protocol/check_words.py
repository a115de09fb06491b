"""The check words, one for each value of a byte. They are the same in every language."""

_ALL = """
acorn agent alley amber anchor angel apple apron arrow atlas attic autumn bacon badge baker banjo
barber barrel basket beacon bell bench berry bishop blade bonnet boot bottle boxer brass bread brick
bridge broom bucket bugle butter cabin camel camera candle canoe canyon carpet castle cellar chalk
chapel cherry chess cigar circus clock cloud clover coal cobra coffee collar comet copper cotton
cradle crane crown cube daisy dancer desert diner doctor dollar donkey dragon drum eagle echo elbow
ember engine fable falcon fence ferry fiddle flag flute forest fossil fox frost garden ghost giant
ginger glove goose grape gravel guitar hammer harbor hawk hazel helmet hermit honey hornet hotel
husky igloo indigo iron island ivory jacket jaguar jazz jelly jewel jockey judge jungle kettle
kitten koala ladder lagoon lamp lemon letter lily lion lizard locket magnet mango maple marble mayor
meadow melon mirror monkey moon moth muffin napkin needle nickel noodle nurse nutmeg oasis ocean
olive onion opera orange orbit organ otter owl oyster paddle palace panda parrot peach pearl pencil
pepper piano pigeon pillow pilot pirate planet plum pocket poet pony porch potato puzzle quartz
queen quilt rabbit radio raven razor ribbon river robin rocket rope ruby saddle sailor salmon salt
satin scarf shadow shovel silver siren skate smoke snail sofa spider spoon squid stamp statue storm
sugar summer swan tailor tango taxi temple thorn ticket tiger toast tomato torch tower train tulip
tunnel turtle twig uncle valley velvet violin voyage waffle wagon walnut wasp whale wheat willow
window winter wizard wolf yacht zebra zipper
"""
WORDS = tuple(_ALL.split())
