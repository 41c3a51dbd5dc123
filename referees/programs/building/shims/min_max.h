/* gcc 3's operators for the smaller and the larger of two values.
 *
 * `a >? b` is rewritten as `a < ArenaPick(true) < b`, and `a >?= b` as `a %= ArenaPick(true) = b`.
 * These group as the old operators did, so the rewriting needn't find where an operand ends.
 */

template <class T> struct ArenaOperand {
    T value;
    bool larger;

    template <class U> __decltype(true ? T() : U()) operator<(const U &other) const {
        return (larger ? value < other : other < value) ? other : value;
    }
};

struct ArenaPick {
    bool larger;

    explicit ArenaPick(bool larger) : larger(larger) {}

    template <class T> ArenaOperand<T> operator=(const T &value) const {
        ArenaOperand<T> operand = {value, larger};
        return operand;
    }
};

template <class T> ArenaOperand<T> operator<(const T &value, ArenaPick pick) { return pick = value; }

template <class T, class U> T &operator%=(T &kept, const ArenaOperand<U> &other) {
    return kept = other < kept;
}
