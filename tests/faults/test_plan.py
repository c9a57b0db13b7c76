from itertools import islice

import pytest

from faults.plan import ALONE, Fault, plan


def steps(seed, count=100):
    return list(islice(plan(seed, list(Fault)), count))


def test_the_seed_fixes_the_faults():
    assert steps(1) == steps(1) != steps(2)


@pytest.mark.parametrize("seed", range(3))
def test_the_first_round_has_each_fault_once_and_alone(seed):
    first = [blow.fault for step in steps(seed) if step.round == 0 for blow in step.blows]
    assert sorted(first) == sorted(Fault)


def test_later_faults_come_in_pairs_too_but_never_with_one_that_must_be_alone():
    pairs = [[blow.fault for blow in step.blows] for step in steps(1) if len(step.blows) > 1]
    assert pairs
    for one, other in pairs:
        assert one.target != other.target
        assert not {one, other} & {Fault.ROLLING_RESTART, *ALONE}


@pytest.mark.parametrize("seed", range(3))
def test_the_upgrade_comes_first_since_the_run_begins_on_the_last_release(seed):
    assert [blow.fault for blow in steps(seed)[0].blows] == [Fault.ROLLING_UPGRADE]
