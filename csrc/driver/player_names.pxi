# Which player a name and a skill stand for. Every face asks here.

cdef enum:
    NO_PLAYER = -1
    LONGEST_PLAYER_NAME = 24


cdef int index_of_player(const char* name) noexcept nogil:
    cdef int index
    for index in range(PLAYER_COUNT):
        if not strcmp(player_at(index).name, name):
            return index
    return NO_PLAYER


cdef inline bint is_named_by_skill(const char* name) noexcept nogil:
    return strlen(name) > strlen("skill") and not memcmp(name, b"skill", strlen("skill"))


cdef void list_players(char* text, int room) noexcept nogil:
    """As a message or a help text lists them."""
    cdef int index, used = 0
    for index in range(PLAYER_COUNT):
        if not is_named_by_skill(player_at(index).name):
            used += snprintf(text + used, room - used, "%s, ", player_at(index).name)
    snprintf(text + used, room - used, "skill1 to skill%d", TOP_SKILL)


cdef void explain_unknown_player(const char* name, char* why) noexcept nogil:
    """It repeats the name only if that is a short word, so that the message stays one line."""
    cdef size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_ ")
    cdef int used
    if name[length] or length > LONGEST_PLAYER_NAME:
        used = snprintf(why, TEXT_BYTES, "unknown player: choose from ")
    else:
        used = snprintf(why, TEXT_BYTES, "unknown player '%s': choose from ", name)
    list_players(why + used, TEXT_BYTES - used)


cdef int find_player(const char* name, const char* skill, char* why) noexcept nogil:
    """The index for player_at, or else NO_PLAYER and the reason in `why`. `skill` is a number as
    text, or empty. Only the strongest player takes one: best with 7 is skill7."""
    cdef char[LONGEST_PLAYER_NAME] weakened
    cdef int index = index_of_player(name)
    if index == NO_PLAYER:
        explain_unknown_player(name, why)
        return NO_PLAYER
    if not skill[0]:
        return index
    if player_at(index).style != BEST or is_named_by_skill(name):
        snprintf(why, TEXT_BYTES, "only best has a skill, and %s has none", name)
        return NO_PLAYER
    snprintf(weakened, sizeof(weakened), "skill%s", skill)
    index = index_of_player(weakened)
    if index == NO_PLAYER:
        snprintf(why, TEXT_BYTES, "skill must be from 1 to %d", TOP_SKILL)
    return index
