# The numbers that tools/tune_wide.py sets, by the nodes of proofs in Gomoku. None can change a
# proven value.

cdef struct Tuning:
    # Nodes for finding a sequence: at a new position, after a pass, and after each defence.
    int attacker_nodes
    int pass_nodes
    int defence_nodes
    # A first look ends once more defences than this have held.
    int many_defences
    # 1 + epsilon of the proof search, in sixteenths.
    int patience
    # A cell's power on one ray, by what a mark there would make. A step is for each further line.
    int two_worth
    int two_worth_step
    int two_link
    int open_two_link
    int two_link_step
    int closed_three_worth
    int closed_three_link
    int open_three_worth
    int three_worth_step
    int open_three_link
    int four_worth
    int four_link
    int fork_worth
    # Weights in the first numbers, in sixteenths.
    int worth_lead
    int own_links_lead
    int other_links_lead
    int attack_steepness
    int attack_block_share
    int weak_hint_share
    int block_gain
    int counter_gain
    int escape_lead
    int escape_steepness
    # Terms of the first numbers, as 256 * log2.
    int attack_cost
    int least_attack_cost
    int defence_cost
    int escape_cost
    int defence_escape_cost
    int forcing_cost
    int remote_cost
    int hint_bonus
    int weak_hint_bonus

cdef Tuning TUNED


cdef void use_tuned_numbers() noexcept nogil:
    TUNED.attacker_nodes = 1302
    TUNED.pass_nodes = 631
    TUNED.defence_nodes = 3
    TUNED.many_defences = 3
    TUNED.patience = 20
    TUNED.two_worth = 5
    TUNED.two_worth_step = 2
    TUNED.two_link = 1
    TUNED.open_two_link = 2
    TUNED.two_link_step = 1
    TUNED.closed_three_worth = 22
    TUNED.closed_three_link = 2
    TUNED.open_three_worth = 38
    TUNED.three_worth_step = 73
    TUNED.open_three_link = 5
    TUNED.four_worth = 32
    TUNED.four_link = 6
    TUNED.fork_worth = 158
    TUNED.worth_lead = 19
    TUNED.own_links_lead = 7
    TUNED.other_links_lead = 3
    TUNED.attack_steepness = 187
    TUNED.attack_block_share = 9
    TUNED.weak_hint_share = 10
    TUNED.block_gain = 10
    TUNED.counter_gain = 46
    TUNED.escape_lead = 13
    TUNED.escape_steepness = 7
    TUNED.attack_cost = 3248
    TUNED.least_attack_cost = 1456
    TUNED.defence_cost = 3050
    TUNED.escape_cost = 1173
    TUNED.defence_escape_cost = 3757
    TUNED.forcing_cost = 144
    TUNED.remote_cost = 19
    TUNED.hint_bonus = 673
    TUNED.weak_hint_bonus = 480
