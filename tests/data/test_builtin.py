import zlib

import pytest

from svmviz.data.builtin import CATALOGUE, Source, build

# Links carry these sets by name and seed, so a changed checksum is a broken link.
CHECKSUMS = {
    "empty": 2887485690,
    "blobs": 1013697941,
    "moons": 1132409306,
    "circles": 1110467541,
    "xor": 671844730,
    "spirals": 2865041269,
    "outlier": 3146847665,
    "imbalanced": 528473817,
    "three-blobs": 1930728028,
    "iris": 485898031,
    "wine": 3607341296,
    "breast-cancer": 4142648409,
    "spam": 3526620363,
    "li-hang-example": 455359864,
    "li-hang-exercise": 879622278,
    "xor-corners": 2833824699,
    "islr": 3728550656,
    "watermelon": 458532347,
}


@pytest.mark.parametrize("name", CATALOGUE)
def test_built_in_sets_never_change(name):
    data = build(Source(name=name, size=101, noise=0.3, seed=7))
    content = repr([(data.X + 0.0).tolist(), data.labels.tolist(), data.classes])
    assert zlib.crc32(content.encode()) == CHECKSUMS[name]


def test_any_two_iris_species():
    data = build(Source(name="iris", classes=(2, 0)))
    assert (data.classes, data.labels.tolist()) == (("setosa", "virginica"), [0] * 50 + [1] * 50)
