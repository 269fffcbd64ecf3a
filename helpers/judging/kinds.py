"""Every kind of verdict, with its words. To add one, add a member; logic asks only for traits."""

from enum import Flag, StrEnum, auto


class Trait(Flag):
    NONE = 0
    UNTRIED = auto()  # There is no answer to judge yet.
    REPORTED = auto()  # A runner may report it in place of results.
    HARMLESS = auto()  # Its runner is still fit to use.
    QUOTES = auto()  # Its words repeat something that the answer produced.
    TELLS_WHY = auto()  # It explains the failure, though it names no misconception.
    NAMES = auto()  # It names a slip that any exercise can show.
    COMMONPLACE = auto()  # Many unrelated answers end in this way.
    FOR_STAFF = auto()  # The answer may be right, so a person should look at it.
    RAISES = auto()  # The answer stopped with an error.
    REVEALS = auto()  # It says how the result relates to the expected one.


CRASH = Trait.NAMES | Trait.RAISES
ABSENT = Trait.UNTRIED | Trait.REPORTED | Trait.HARMLESS | Trait.QUOTES


class Kind(StrEnum):
    """Results store the first value. The second may use {exercise}, {detail} and {successor}.

    Most kinds are slips, so a member that lists no traits has `Trait.NAMES`.
    """

    words: str
    traits: Trait

    def __new__(cls, value: str, words: str = "", traits: Trait = Trait.NAMES) -> "Kind":
        member = str.__new__(cls, value)
        member._value_, member.words, member.traits = value, words, traits
        return member

    def has(self, trait: Trait) -> bool:
        return trait in self.traits

    PASSED = "passed", "", Trait.NONE
    # Nothing could be called.
    UNSTARTED = (
        "unstarted",
        "Replace the line `raise NotImplementedError()` with your code.",
        ABSENT,
    )
    UNREPAIRED = (
        "unrepaired",
        "It still gives the results of the flawed function that you were given. Find the flaw, "
        "and mend it.",
        Trait.UNTRIED,
    )
    WAITING = "waiting", "It calls {detail}, which is not written yet.", ABSENT
    MISSING = "missing", "The notebook has no function called {exercise}.", ABSENT
    UNDEFINED = "undefined", "Its definition stopped with {detail}", ABSENT
    UNSET = "unset", "{exercise} has no value yet. Put your answer in place of `...`.", ABSENT
    SYNTAX = "syntax", "Its cell has an error. {detail}", Trait.NONE
    NEWER = (
        "newer",
        "Its cell seems to be written for a newer Python than the grader's. {detail}",
        Trait.FOR_STAFF,
    )
    # Something outside the function stopped it.
    NEEDS = "needs", "It needs other code of yours, which stopped with {detail}", Trait.QUOTES
    UNAVAILABLE = (
        "unavailable",
        "It needs something that the grader does not have or allow. {detail}",
        Trait.QUOTES | Trait.FOR_STAFF,
    )
    # The calls were cut short.
    LIBRARY = (
        "library",
        "You call {detail}, which this exercise is there to replace. Write the steps yourself; "
        "NumPy is fine.",
        Trait.REPORTED | Trait.HARMLESS | Trait.QUOTES | Trait.TELLS_WHY,
    )
    TIME = (
        "time",
        "Your function never finished. Look for a loop whose condition stays true.",
        Trait.REPORTED,
    )
    MEMORY = (
        "memory",
        "Your function ran out of memory. Look for a list or array that keeps growing.",
        Trait.REPORTED,
    )
    EXIT = (
        "exit",
        "Your function calls exit(), which ends Python. Return a result instead.",
        Trait.REPORTED,
    )
    OUTPUT = (
        "output",
        "Your function returned or wrote far more data than any right answer does.",
        Trait.NONE,
    )
    DIED = "died", "Python stopped while your function was running.", Trait.NONE
    # A public case is wrong.
    MISTAKE = "mistake", "{detail}", Trait.NONE
    EDGE = (
        "edge",
        "Your function passes our ordinary examples, but not this one. We cannot tell why. The "
        "case is there to test this: {detail}",
        Trait.NONE,
    )
    ESTIMATE = "estimate", "By this estimate, not reached yet: {detail}", Trait.NONE
    RAISED = "raised", "Your function stopped with an error.", Trait.COMMONPLACE | Trait.RAISES
    RECURSES = (
        "recurses",
        "Your function keeps calling itself and never reaches an end.",
        Trait.COMMONPLACE,
    )
    NONE = (
        "none",
        "Your function returns None. Is a return statement missing?",
        Trait.TELLS_WHY | Trait.COMMONPLACE,
    )
    PRINTS = (
        "prints",
        "Your function prints, but returns None. Hand back the result with return.",
        Trait.NAMES | Trait.COMMONPLACE,
    )
    PROPERTY = (
        "property",
        "Many results are right here, but yours lack a property that all share.",
        Trait.REVEALS,
    )
    PATTERN = "pattern", "{detail}", Trait.QUOTES | Trait.TELLS_WHY | Trait.REVEALS
    SHAPE = "shape", "You return {detail}.", Trait.QUOTES | Trait.REVEALS
    WRONG = (
        "wrong",
        "Work this small input by hand, then follow your code on it line by line.",
        Trait.QUOTES | Trait.REVEALS,
    )
    WRONG_WHEN_LARGE = (
        "wrong_when_large",
        "Your function passes our smallest examples, and this one is too large to work by hand. "
        "What does it have that they lack: more rows, columns, classes or steps? Call your "
        "function on it, and print what it finds along the way.",
        Trait.QUOTES | Trait.REVEALS,
    )
    FORM = "form", "{detail}", Trait.QUOTES | Trait.TELLS_WHY
    WITHHELD = "withheld", "This is not the right result.", Trait.NONE
    # A slip that is no exercise's own.
    CONTAINER = "container", "On this input your values are right, but {detail}."
    TRUNCATED = (
        "truncated",
        "Your result has lost its fractions. An array of integers cuts off whatever is stored in "
        "it, and a copy has the type of its original; `int` and `//` cut off too.",
        Trait.NAMES | Trait.REVEALS,
    )
    ROUNDED = (
        "rounded",
        "Your result is the right one, rounded. Return it in full, and round only what you print.",
        Trait.NAMES | Trait.REVEALS,
    )
    UNSTABLE_SORT = (
        "unstable_sort",
        "Your ties come out in the wrong order. NumPy's default sort may reorder equal values, and "
        "so may a partition. A stable sort keeps their order, unless you reverse it afterward.",
    )
    ZERO_DIVISION = (
        "zero_division",
        "On this input your code divides by zero, as the mean of nothing does too. Find what is "
        "0 or empty. If it has to be, see what the docstring asks for, and test before you divide.",
    )
    NEGATIVE_ROOT = (
        "negative_root",
        "On this input your code takes the square root of a negative number. Rounding can leave "
        "a difference just below 0 where it would be exactly 0 on paper.",
    )
    OUT_OF_DOMAIN = (
        "out_of_domain",
        "On this input your code takes the logarithm, or the root, of a number that has none. See "
        "what the docstring asks for in that case.",
    )
    EMPTY_CHOICE = (
        "empty_choice",
        "On this input your code asks for the largest or smallest of nothing. Find what is empty. "
        "If it has to be, see what the docstring asks for, and test for that first.",
    )
    INTEGER_ARRAY = (
        "integer_array",
        "You change an array of integers in place, as `*=` and `/=` do, and it cannot hold the "
        "fractions. Make a new array, or start from floats.",
    )
    FLOAT_INDEX = (
        "float_index",
        "Something that you use as an index or a count is not an integer. Even a whole float will "
        "not do; `/` always gives floats, and so do `np.zeros` and `np.array([])`.",
    )
    BINCOUNT = (
        "bincount",
        "You count with `np.bincount`, which takes only whole numbers from 0 up. It cannot count "
        "what it is given here.",
    )
    ARRAY_AS_TRUTH = (
        "array_as_truth",
        "You use a whole array where Python wants one True or False, as `if`, `and`, `or`, `min` "
        "and `max` do. Entry by entry, arrays combine with `&` and `|`, each side in parentheses.",
    )
    MISALIGNED = (
        "misaligned",
        "You combine arrays whose shapes do not line up. NumPy matches them from the last axis, "
        "so a flat array runs along each row; `[:, None]` makes it run down each column.",
    )
    PAIRED_INDICES = (
        "paired_indices",
        "You put two lists or masks in one pair of brackets, which pairs their items off one by "
        "one. To get a whole block, choose the rows first and then the columns.",
    )
    FIRST_ONLY = (
        "first_only",
        "You return only the first of the expected items. If you have a loop, is the return "
        "inside it?",
        Trait.NAMES | Trait.REVEALS,
    )
    LAST_ONLY = (
        "last_only",
        "You return only the last of the expected items. If you loop, does each pass replace the "
        "result, where it should add to it?",
        Trait.NAMES | Trait.REVEALS,
    )
    EXTRA_PARTS = (
        "extra_parts",
        "Your result holds the right one, along with more. Libraries often return such extras; "
        "here only what the docstring lists is wanted.",
        Trait.NAMES | Trait.REVEALS,
    )
    PARTS_REORDERED = (
        "parts_reordered",
        "The parts of your result are right, but they come in another order than the docstring's.",
        Trait.NAMES | Trait.REVEALS,
    )
    REPEATED_ITEMS = (
        "repeated_items",
        "You have the right items, but list some of them more than once.",
        Trait.NAMES | Trait.REVEALS,
    )
    CUT_TEXT = (
        "cut_text",
        "Your strings are cut short. An array of strings has a fixed width, set when it is made, "
        "and cuts off anything longer. A list has no such limit.",
        Trait.NAMES | Trait.REVEALS,
    )
    NUMBERS_ONLY = (
        "numbers_only",
        "Your function works when the labels are numbers, and stops when they are strings. Labels "
        "can be compared and counted, but not calculated with or stored among numbers.",
    )
    GONE_NAME = (
        "gone_name",
        "`{detail}` belongs to an old NumPy, and no version that this course runs on has it. Use "
        "`{successor}`.",
    )
    # One that shows in which cases fail.
    NUMBERED_LABELS = (
        "numbered_labels",
        "Your function works when the labels are 0, 1, 2 and so on, and not for others. Do you use "
        "a label as an index, or loop over a range? Take the labels that occur from the data.",
    )
    LABEL_AS_INDEX = (
        "label_as_index",
        "You use a label as an index, which cannot work for a string. Find the label's position "
        "among the labels first.",
    )
    TIE_RULE = (
        "tie_rule",
        "Your results are right until values tie. Books and libraries settle ties in different "
        "ways, and yours differs from ours: {detail}",
    )
    OWN_CONVENTION = (
        "own_convention",
        "In one special case you give another fixed result than ours. Books and libraries differ "
        "on such cases, so the docstring settles it: {detail}",
        Trait.NAMES | Trait.REVEALS,
    )
    # One that shows in the answer's lines.
    KEPT_NONE = (
        "kept_none",
        "You use the result of a call that returns None. `shuffle`, `.sort()`, `.append()` and "
        "their like change what they are given, in place. `rng.permutation` and `sorted` return "
        "something new.",
    )
    DROPPED_RESULT = (
        "dropped_result",
        "One of your lines works out a new value and drops it. It changes nothing in place, so its "
        "result has to be assigned to a name.",
    )
    EARLY_RETURN = (
        "early_return",
        "Your loop returns on its first pass, whatever happens. A return that should wait for the "
        "whole loop is indented no further than the loop itself.",
    )
    REPLACED_TOTAL = (
        "replaced_total",
        "Each pass of your loop replaces the total, so only the last one counts. It should add to "
        "it.",
    )
    RESTARTED_TOTAL = (
        "restarted_total",
        "Each pass of your loop starts the total or the list afresh, so only the last one counts. "
        "Start it once, before the loop.",
    )
    SKIPPED_END = (
        "skipped_end",
        "Your loop leaves out the first or the last item. Positions start at 0, and a range "
        "already stops before its end.",
    )
    SHARED_LIST = (
        "shared_list",
        "Your rows or buckets are all one and the same list, so a change to one shows in all. "
        "Repeating a list does not copy it: build each separately.",
    )
    FILLED_DEFAULT = (
        "filled_default",
        "You fill a list or dict that is a default argument. It is made only once, so each call "
        "starts with what the last one left.",
    )
    CHANGED_WHILE_LOOPING = (
        "changed_while_looping",
        "You add to or remove from a collection while you loop over it, which upsets the loop. "
        "Loop over a copy.",
    )
    LOOP_VARIABLE = (
        "loop_variable",
        "You assign to the loop's variable, which changes nothing in the sequence. Store the new "
        "value at its position, or collect it in a new list.",
    )
    CARET = (
        "caret",
        "You use `^` for a power. In Python that is exclusive or, and a power is `**`.",
    )
    POWER_OF_ONE = (
        "power_of_one",
        "You raise to the power 1 and then divide, since `**` binds more tightly than `/`. A "
        "fraction in an exponent needs parentheses.",
    )
    LOOSE_AND = (
        "loose_and",
        "`&` and `|` bind more tightly than a comparison, so your condition is not read as you "
        "meant. Put each comparison in parentheses.",
    )
    AND_OF_VALUES = (
        "and_of_values",
        "`and` and `or` only pick one of their two sides. They do not combine sets, and they do "
        "not repeat a comparison for a second value.",
    )
    MASK_LENGTH = (
        "mask_length",
        "You count with `len`, but a mask has an entry for every item, True or False, and "
        "`np.where` gives a tuple. Count the entries that are True.",
    )
    COMPARED_SUMMARIES = (
        "compared_summaries",
        "You reduce each array to one True or False, and compare those. Compare the arrays first, "
        "and then ask whether all the entries agree.",
    )
    IDENTITY = (
        "identity",
        "You compare values with `is`, which asks whether they are one object in memory. Equal "
        "values are found with `==`.",
    )
    MAX_OF_TWO = (
        "max_of_two",
        "`np.min` and `np.max` search one array, and take a second argument for an axis. To "
        "compare two things entry by entry, NumPy has `minimum` and `maximum`.",
    )
    SORTED_ALONE = (
        "sorted_alone",
        "You sort one array by itself, so its items no longer line up with those of the other. "
        "Find one order, and apply it to both.",
    )
    ZERO_ONE_LABELS = (
        "zero_one_labels",
        "You treat the labels as 1 and 0, as many books and libraries do. Ours are +1 and -1: no "
        "label is 0, Python takes -1 as true, and in a sum it cancels a +1.",
    )
    SET_ORDER = (
        "set_order",
        "You rely on the order in which a set yields its items. A set has none, and may yield them "
        "differently next time.",
        Trait.NAMES | Trait.REVEALS,
    )
    PARTITION_ORDER = (
        "partition_order",
        "You find the right items, but a partition or a heap leaves them in no particular order. "
        "They still have to be sorted.",
        Trait.NAMES | Trait.REVEALS,
    )
    FIXED_GRID = (
        "fixed_grid",
        "You try a fixed grid of evenly spaced values, as many tutorials do. Here the values to "
        "try come from the input.",
    )
    TINY_NUMBER = (
        "tiny_number",
        "Your code has a tiny number of its own, as a padding, a tolerance or a limit. Much "
        "published code does, but on this input it changes the result. Use only those that the "
        "docstring gives.",
    )
    HUGE_NUMBER = (
        "huge_number",
        "A large number in your code stands in for infinity, and this input goes past it. No fixed "
        "number is large enough.",
    )
    UNUSED_ARGUMENT = (
        "unused_argument",
        "Your function never uses the `{detail}` that it is given. Is a fixed value, or a variable "
        "of the notebook, standing in for it?",
    )
    # One that shows in an error's words.
    OLD_GENERATOR = (
        "old_generator",
        "You call a method of NumPy's older generator, or of Python's `random`. This `rng` is a "
        "`np.random.Generator`, which lacks it. Use {detail}.",
        CRASH,
    )
    OWN_ERROR = (
        "own_error",
        "You refuse this input with an error of your own, as some libraries would. The docstring "
        "allows the input, and says what to return.",
        CRASH,
    )
    MISSING_KEY = (
        "missing_key",
        "You look up a key that is not in the dict. Decide what a missing key should count as, and "
        "test with `in` or look it up with `get`.",
        CRASH,
    )
    ABSENT_ITEM = (
        "absent_item",
        "You search a list for an item that it does not hold, and `index` and `remove` stop at "
        "that. Test with `in` first.",
        CRASH,
    )
    PAST_THE_END = (
        "past_the_end",
        "You ask for a position that does not exist. Of n items the last is at n - 1, and an empty "
        "sequence has none. Print the index and the length just before this line.",
        CRASH,
    )
    UNSET_VARIABLE = (
        "unset_variable",
        "You read a variable before anything has set it. On this input, no line that assigns to it "
        "has run yet.",
        CRASH,
    )
    NONE_AS_VALUE = (
        "none_as_value",
        "Something that you use as a value is None. On this input a variable kept its starting "
        "None, or a function reached its end without a return.",
        CRASH,
    )
    BARE_SHAPE = (
        "bare_shape",
        "You give NumPy two arguments where it wants one tuple. A shape, or the arrays to be "
        "joined, need parentheses of their own.",
        CRASH,
    )
    NO_SUCH_AXIS = (
        "no_such_axis",
        "You ask for an axis that the array lacks. Print its shape just before this line: indexing "
        "and summing each take an axis away.",
        CRASH,
    )
    UNCALLED = (
        "uncalled",
        "You name a method without calling it. It needs its parentheses, even with nothing in "
        "them.",
        CRASH,
    )
    NOT_CALLABLE = (
        "not_callable",
        "You call something that is no function. Indexing takes square brackets, a product needs "
        "its `*`, and a variable named `sum` or `max` hides the function of that name.",
        CRASH,
    )
    NOT_ITERABLE = (
        "not_iterable",
        "You loop over a single number, or add one up as if it were a sequence. To count up to a "
        "number, loop over its `range`.",
        CRASH,
    )
    UNPACKING = (
        "unpacking",
        "You unpack a value into more or fewer names than it has parts. Print it, and count them.",
        CRASH,
    )
    UNHASHABLE = (
        "unhashable",
        "You put an array or a list in a set, or use it as a key. Those take only things that "
        "cannot change, such as numbers and tuples.",
        CRASH,
    )
    LIST_AS_ARRAY = (
        "list_as_array",
        "You treat a list as an array. A list has no arithmetic, no masks and none of NumPy's "
        "methods until `np.array` has converted it.",
        CRASH,
    )
    ARRAY_AS_LIST = (
        "array_as_list",
        "You treat an array as a list. It lacks methods such as `index`, `count` and `append`, and "
        "its sort has no `reverse`; `tolist` gives you a list.",
        CRASH,
    )
    TUPLE_OF_ARRAYS = (
        "tuple_of_arrays",
        "You treat a tuple as an array. `np.where` and `np.nonzero` return a tuple, with an array "
        "for each axis.",
        CRASH,
    )
    ARRAY_AS_NUMBER = (
        "array_as_number",
        "You give a whole array where one number is wanted, as it is by `float`, the functions of "
        "`math`, and a single entry of an array.",
        CRASH,
    )
    RAGGED = (
        "ragged",
        "You make one array out of parts that differ in length. Keep them in a list or a tuple.",
        CRASH,
    )
    MATRIX_PRODUCT = (
        "matrix_product",
        "The shapes in your matrix product do not fit. The left side's columns must match the "
        "right side's rows, so one may need transposing.",
        CRASH,
    )
    MASK_OF_ANOTHER = (
        "mask_of_another",
        "You index an array with a mask of another length. A mask fits only the axis that it was "
        "made from.",
        CRASH,
    )
    NEGATIVE_POWER = (
        "negative_power",
        "You raise integers to a negative power, which NumPy refuses. Convert them to floats "
        "first, or divide.",
        CRASH,
    )
    CHANCES = (
        "chances",
        "The chances that you give to `choice` do not add up to 1. Unlike Python's "
        "`random.choices`, it does not scale them for you.",
        CRASH,
    )
    UNEVEN_SPLIT = (
        "uneven_split",
        "`np.split` makes only equal parts, and this input does not divide evenly. NumPy has "
        "another function for parts that differ by 1.",
        CRASH,
    )
    # One that shows through a behavior's `use`.
    UNFINISHED = "unfinished", "`{detail}` is not written yet.", Trait.NAMES | Trait.QUOTES
    NO_SELF = (
        "no_self",
        "One of your methods returns None, and the check goes on with what it returns. A method "
        "such as `fit` ends with `return self`.",
        CRASH,
    )
    UNUSABLE = (
        "unusable",
        "The check could not use your code as it is. Compare your names for parameters, methods "
        "and attributes, and what you return, with the docstring.",
        Trait.COMMONPLACE | Trait.RAISES,
    )
    NOT_PRINTED = (
        "not_printed",
        "Nothing is printed, and this exercise is to print. What a function returns is not shown.",
    )
    NOT_IN_PLACE = (
        "not_in_place",
        "The input is as it was before the call, and this exercise is to change it. Returning a "
        "new value does not do that, and neither does assigning one to the parameter's name.",
    )
    # Only hidden cases are wrong.
    SHORT = "short", "On the hidden data, this was not reached: {detail}", Trait.NONE
    HIDDEN = (
        "hidden",
        "Your function passes the public examples of this, but not other inputs of the same "
        "kind: {detail}",
        Trait.NONE,
    )
    # A test cell of a plain nbgrader assignment.
    TEST_FAILED = "test_failed", "{detail}", Trait.COMMONPLACE
    NOT_RUN = "not_run", "This test could not be run here, so it is marked by hand.", Trait.NONE
    NOT_HANDED_IN = "not_handed_in", "Its notebook was not handed in.", Trait.UNTRIED
    # Side effects, which any verdict may also list.
    CHANGED_INPUT = (
        "changed_input",
        "Your function changes one of its inputs, so the caller's data is different afterward. "
        "Work on a copy. This costs half the marks.",
    )
    IGNORED_RNG = (
        "ignored_rng",
        "Given the same rng twice, your function gave two different results. Take all of your "
        "randomness from rng, not from np.random or random. This costs half the marks.",
    )

    @property
    def slip_name(self) -> str | None:
        """What stands in a verdict where the name of an exercise's own mistake would."""
        return self.value.replace("_", "-") if self.has(Trait.NAMES) else None


class Container(StrEnum):
    """How right values can come in the wrong form: the detail of `Kind.CONTAINER`."""

    SET = "they are in a set, which has no order. A list or an array is wanted"
    DICT = "they are in a dict. A tuple, a list or an array is wanted"
    PAIRS = "they are in a sequence of pairs. A dict is wanted"
    BARE = "a single item stands alone. It is wanted in an array or a list, even if it is just one"
    WRAPPED = "they are wrapped in one list, tuple or array axis too many"
    TEXT = "they are strings. Numbers are wanted"
    FLOATS = "the indices are floats, which cannot index an array. Integers are wanted"


ON_HIDDEN_INPUTS = "On the hidden inputs: {}"
IN_A_METHOD = "In `{}`, replace the line `raise NotImplementedError()` with your code."
STILL_WRONG = "It is still not right."
LENT = "This was tried with a working {} in place of yours."
SECOND_MISTAKE = "There is a second slip. Each is told as if it were the only one. {}"
NEARLY_EQUAL = "The numbers are within 1% of ours. Another solver or stopping rule can do that."
KEEPS_PART = "The idea is right, so it keeps part of the marks."
FADING = "`{}` costs no marks, but the newest NumPy no longer takes it. Use `{}`."
IN_YOUR_LINE = "Look at your line: {}"
FIRST_DIFFERENCE = "They first differ at {}, where yours has {} and ours {}."
ESTIMATED = "Your function {}"
