from rules.games.firefly import odds


def test_an_empty_pool_totals_nothing():
    assert odds.totals([], 2) == {0: 1.0}
