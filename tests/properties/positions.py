"""Late positions of the classic game, as `Game(start=...)` takes them."""

from hypothesis import strategies as st

from tests.properties.books import GROUPS, HOUSE_COSTS, PARDONS, SQUARES

CASH = st.sampled_from([0, 3000, 40, 300, 8000]) | st.integers(0, 2000)


@st.composite
def late_positions(draw, players, houses_per_hotel=4):
    """Most groups are whole and built up evenly, as far as 32 houses and 12 hotels go; or else there is a slump."""
    slump = draw(st.integers(0, 3)) == 3
    someone = st.sampled_from(players)
    squares, left = {}, {"houses": 32, "hotels": 12}
    heights = st.sampled_from(draw(st.sampled_from([[5, 5, 4], [3, 2, 4], [0, 1, 2, 3, 4, 5], [0, 0, 1]])))
    for group in draw(st.permutations(list(GROUPS))):
        if group in HOUSE_COSTS and not slump and draw(st.integers(0, 5)) < 5:
            owner, height = draw(someone), min(draw(heights), houses_per_hotel + 1)
            buildings = _buildings(len(GROUPS[group]), height, houses_per_hotel, left)
            squares |= {id: {"owner": owner, **built} for id, built in zip(GROUPS[group], buildings, strict=True)}
        else:
            owners = {id: draw(someone | st.none()) for id in GROUPS[group]}
            pledged = st.just(True) if slump else st.booleans()
            squares |= {id: {"owner": owner, "mortgaged": draw(pledged)} for id, owner in owners.items() if owner}
    cash, places = (
        st.integers(0, 20) if slump else CASH,
        st.sampled_from(["short_line", "jail"]) | st.sampled_from(SQUARES),
    )
    people = {player: {"cash": draw(cash), "at": draw(places)} for player in players}
    for person in people.values():
        if person["at"] in ("jail", "go_to_jail"):
            person.update(at="jail", jailed=True, jail_misses=draw(st.integers(0, 2)))
    cards = {card: {"holder": holder} for card in PARDONS if (holder := draw(someone | st.none()))}
    return {"current": draw(someone), "state": {"player": people, "square": squares, "card": cards}}


def _buildings(streets, height, houses_per_hotel, left):
    if height > houses_per_hotel and left["hotels"] >= streets:
        left["hotels"] -= streets
        return [{"hotels": 1}] * streets
    houses = min(min(height, houses_per_hotel) * streets, left["houses"])
    left["houses"] -= houses
    return [{"houses": (houses + street) // streets} for street in range(streets)]
