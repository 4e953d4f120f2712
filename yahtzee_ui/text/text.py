"""Every word that the app says. A language fills in all of it, so mypy finds a gap."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count

from ..rules import Reason, Refused


@dataclass(frozen=True, kw_only=True, eq=False)
class Text:
    date: Callable[[datetime], str]
    # Everywhere
    language: str
    language_name: str
    app_name: str
    cancel: str
    close: str
    save: str
    go_back: str
    my_scoreboard: str
    player_n: str
    unnamed: str
    points: str
    game_n: str
    round_n: str
    total: str
    stopped: str
    retired: str
    unfinished: str
    # When something is wrong
    stalled: str
    not_saving: str
    record_set_aside: str
    ledger_set_aside: str
    busy: str
    not_found: str
    # The top of the play screen
    game_of: str
    turn_of: str
    turn_title: str
    your_turn: str
    finished: str
    game_ended: str
    match_ended: str
    best: str
    no_best: str
    undo: str
    switch_view: str
    menu: str
    # The card and the sheet
    sheet: str
    card: str
    upper_total: str
    upper_bonus: str
    lower_total: str
    extra_bonus: str
    bonus_left: str
    bonus_more: str
    bonus_earned: str
    with_bonus: str
    doubtful: str
    match_totals: str
    finished_games: str
    # The tray
    die_n: str
    empty: str
    held: str
    back: str
    shortcuts: str
    roll_of: str
    roll: str
    roll_again: str
    no_rolls_left: str
    see_result: str
    see_totals: str
    see_winner: str
    see_result_only: str
    # The status lines
    hint_keys: str
    hint_rethrow: str
    hint_new_faces: str
    hint_box: str
    hint_roll: str
    hint_hold: str
    hint_scores: str
    hint_extra: str
    scored: str
    scored_by: str
    took_back: str
    was_corrected: str
    seated_elsewhere: str
    looking: str
    totals_hint: str
    extra_paid: str
    extra_unpaid: str
    joker_on: str
    joker_off: str
    # Questions
    zero_title: str
    zero_bonus: str
    zero_accept: str
    next_game: str
    stop_title: str
    stop_body: str
    stop_last_body: str
    stop_accept: str
    reset: str
    reset_title: str
    reset_body: str
    # Results
    game_done: str
    card_done: str
    wins: str
    share_win: str
    no_winner: str
    new_record: str
    not_yet: str
    new_card: str
    rematch: str
    host_goes_on: str
    # The menu
    correct: str
    new_match: str
    history: str
    rules: str
    coach_switch: str
    ask_zero: str
    language_label: str
    # Players and set-up
    name: str
    name_placeholder: str
    players: str
    add_player: str
    rename: str
    retire: str
    retire_title: str
    retire_body: str
    bring_back: str
    move_up: str
    remove: str
    read_rules: str
    games: str
    way: str
    start: str
    replace_title: str
    replace_body: str
    # Corrections
    nothing_to_correct: str
    correct_which: str
    correct_title: str
    correct_hint: str
    correct_by_dice: str
    correct_by_score: str
    box_label: str
    swap_with: str
    correct_outcome: str
    correct_marks: str
    correct_accept: str
    # The rules page
    rules_turn: str
    rules_bonus: str
    upper_section: str
    lower_section: str
    extra_section: str
    rules_extra: str
    rules_joker: str
    # Shared tables
    share: str
    share_title: str
    share_code: str
    qr_code: str
    copy: str
    copied: str
    address: str
    no_network: str
    joined: str
    my_seat: str
    no_seat: str
    free_seat: str
    unshare: str
    unshare_title: str
    unshare_body: str
    join_table: str
    back_to_table: str
    join_hint: str
    code: str
    join: str
    no_such_table: str
    table_ended: str
    too_many_guesses: str
    table_full: str
    who_are_you: str
    seat_gone: str
    not_listed: str
    just_watch: str
    take_seat: str
    leave: str
    leave_title: str
    leave_body: str
    # Another device
    other_device: str
    device_body: str
    device_warning: str
    link_title: str
    link_body: str
    link_accept: str
    link_own: str
    link_dead: str
    # History
    matches: str
    statistics: str
    everyone: str
    all_rules: str
    no_matches: str
    no_matches_found: str
    newer: str
    older: str
    tag_screen: str
    tag_coached: str
    resume: str
    resume_title: str
    print_sheet: str
    delete: str
    delete_all: str
    delete_title: str
    delete_all_title: str
    delete_body: str
    delete_in_play: str
    # Statistics
    no_stats: str
    games_played: str
    games_won: str
    best_score: str
    average: str
    bonus_rate: str
    yahtzees: str
    over_time: str
    over_time_last: str
    top_ten: str
    date_label: str
    box_averages: str
    head_to_head: str
    rival: str
    won: str
    tied: str
    lost: str
    # Backups
    your_data: str
    your_data_note: str
    download_backup: str
    download_csv: str
    restore: str
    restoring: str
    restored: str
    restored_counts: str
    restored_in_play: str
    not_restored: str
    nothing_changed: str
    # The coach
    coach: str
    coach_on: str
    coach_solving: str
    coach_pick: str
    coach_help: str
    keep: str
    keep_none: str
    expect: str
    or_stop: str
    choice: str
    expected: str
    gives_up: str
    # The review
    review_game: str
    review_title: str
    review_n: str
    best_play_mean: str
    luck: str
    given_up: str
    graded_real: str
    ungraded: str
    costliest: str
    no_mistakes: str
    expected_by_round: str
    played: str
    better: str
    kept: str
    # By key. A rule set's own name for a box is under "rules.box".
    rule_sets: Mapping[str, str]
    rule_set_notes: Mapping[str, str]
    boxes: Mapping[str, str]
    asks: Mapping[str, str]
    bars: Mapping[str, str]
    states: Mapping[str, str]
    lengths: Mapping[int, str]
    ways: Mapping[str, str]
    way_notes: Mapping[str, str]
    reasons: Mapping[Reason, str]

    def box(self, rules: str, box: str) -> str:
        return self.boxes.get(f"{rules}.{box}") or self.boxes[box]

    def player(self, seat: int) -> str:
        return self.player_n.format(n=seat + 1)

    def free_name(self, taken: Sequence[str], seat: int) -> str:
        """The default name for a seat, or the next one that nobody has."""
        folded = [name.casefold() for name in taken]
        return next(name for name in map(self.player, count(seat)) if name.casefold() not in folded)

    def refusal(self, refused: Refused) -> str:
        return self.reasons[refused.reason].format(detail=refused.detail[:60])
