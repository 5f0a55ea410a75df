from interface import facts, parameters, snapshot


def test_the_public_interface_is_the_released_one():
    now, released = set(facts()), set(snapshot())
    assert sorted(released - now) == [], "programs that were written against a release need these"
    assert sorted(now - released) == [], "to promise these too, run: python tests/interface.py"


def test_a_signature_may_only_grow():
    def keeps_its_promises(function):
        return set(parameters("f", lambda a, b=1: None)) <= set(parameters("f", function))

    assert keeps_its_promises(lambda a, b=1, c=2, *, d=3: None)
    assert not keeps_its_promises(lambda a, c=2, b=1: None)
    assert not keeps_its_promises(lambda a, b=2: None)
    assert not keeps_its_promises(lambda a, b=1, *, c: None)
    assert not keeps_its_promises(lambda x, b=1: None)
