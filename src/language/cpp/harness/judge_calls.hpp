// Decodes arguments, calls the submission and encodes the result. It comes after the submission, once that file's
// macros are undefined. `judge_int` and `judge_double` are what `int` and `double` meant under those macros.
#include <iostream>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "judge_wire.h"

namespace judge_harness {

// One codec for each of a problem's types. `Usual` is LeetCode's spelling; `read` and `write` take others too.

template <class Spelling> struct Integer {
    using Usual = Spelling;
    template <class T> static T read() { return static_cast<T>(judge_read_integer()); }
    template <class T> static void write(const T &value) {
        // A cast would turn a wrong 2.5 into a right 2.
        if constexpr (std::is_floating_point_v<T>) {
            if (!(value > -9e18 && value < 9e18) || value != static_cast<long long>(value))
                return judge_write_real(static_cast<double>(value));
        }
        judge_write_integer(value);
    }
};
using Int = Integer<judge_int>;
using Long = Integer<long long>;

struct Double {
    using Usual = judge_double;
    template <class T> static T read() { return static_cast<T>(judge_read_real()); }
    static void write(double value) { judge_write_real(value); }
};

struct Bool {
    using Usual = bool;
    template <class T> static T read() { return static_cast<T>(judge_read_bool()); }
    static void write(bool value) { judge_write_bool(value); }
};

struct Char {
    using Usual = char;
    template <class T> static T read() { return static_cast<T>(judge_read_char()); }
    static void write(char value) { judge_write_char(value); }
};

struct String {
    using Usual = std::string;
    template <class T> static T read() {
        judge_size length;
        const char *text = judge_read_text(&length);
        if constexpr (std::is_pointer_v<T>)
            return static_cast<T>(__builtin_memcpy(judge_allocate(length + 1, 1), text, length));
        else
            return T(text, length);
    }
    static void write(std::string_view value) { judge_write_text(value.data(), value.size()); }
};

template <class Item> struct Array {
    using Usual = std::vector<typename Item::Usual>;
    template <class T> static T read() {
        T items(judge_read_length());
        for (auto &&item : items) item = Item::template read<typename T::value_type>();
        return items;
    }
    template <class T> static void write(const T &items) {
        const char *separator = "";
        judge_write_raw("[");
        for (const auto &item : items) {
            judge_write_raw(separator);
            Item::write(item);
            separator = ",";
        }
        judge_write_raw("]");
    }
};

// Nodes come from `new` and are never deleted here, since the submission may have deleted or kept them.
template <class Node> struct Nodes {
    using Usual = Node *;
    static Node *create(long long value) {
        Node *node;
        if constexpr (std::is_constructible_v<Node, int>)
            node = new Node(static_cast<int>(value));
        else if constexpr (std::is_constructible_v<Node, int, Node *>)
            node = new Node(static_cast<int>(value), nullptr);
        else if constexpr (std::is_constructible_v<Node, int, Node *, Node *>)
            node = new Node(static_cast<int>(value), nullptr, nullptr);
        else
            node = new Node();
        node->val = static_cast<int>(value);
        judge_keep(node);
        return node;
    }
    static long long value(void *node) { return static_cast<Node *>(node)->val; }
};

template <class Node, auto First, auto Second> struct TwoLinks : Nodes<Node> {
    static void *make(long long value) {
        Node *node = Nodes<Node>::create(value);
        node->*First = node->*Second = nullptr;
        return node;
    }
    static void **link(void *node, int side) {
        return reinterpret_cast<void **>(&(static_cast<Node *>(node)->*(side ? Second : First)));
    }
    static constexpr judge_nodes nodes = {make, Nodes<Node>::value, link, nullptr, nullptr};
};

template <class Node, auto Links> struct ManyLinks : Nodes<Node> {
    static auto &links(void *node) { return static_cast<Node *>(node)->*Links; }
    static void *make(long long value) { return Nodes<Node>::create(value); }
    static void **link(void *node, int side) { return reinterpret_cast<void **>(links(node).data() + side); }
    static int degree(void *node) { return static_cast<int>(links(node).size()); }
    static void set_degree(void *node, int count) { links(node).resize(static_cast<judge_size>(count)); }
    static constexpr judge_nodes nodes = {make, Nodes<Node>::value, link, degree, set_degree};
};

template <class Shape, auto Read, auto Write> struct Linked : Shape {
    using Usual = typename Shape::Usual;
    template <class T> static T read() { return static_cast<Usual>(Read(&Shape::nodes)); }
    static void write(const std::remove_pointer_t<Usual> *node) { Write(&Shape::nodes, const_cast<Usual>(node)); }
};
template <class Node> using List = Linked<TwoLinks<Node, &Node::next, &Node::next>, judge_read_list, judge_write_list>;
template <class Node> using Tree = Linked<TwoLinks<Node, &Node::left, &Node::right>, judge_read_tree, judge_write_tree>;
template <class Node>
using Random = Linked<TwoLinks<Node, &Node::next, &Node::random>, judge_read_random, judge_write_random>;
template <class Node> using Nary = Linked<ManyLinks<Node, &Node::children>, judge_read_nary, judge_write_nary>;
template <class Node> using Graph = Linked<ManyLinks<Node, &Node::neighbors>, judge_read_graph, judge_write_graph>;

template <class Codec> auto read_usual() { return Codec::template read<typename Codec::Usual>(); }

template <class Codec, class T> void write_prefix(T &items, long long length) {
    if (!judge_has_prefix(static_cast<long long>(items.size()), length)) return;
    items.resize(static_cast<judge_size>(length));
    Codec::write(items);
}

// What a call's result is: `Returned<Codec>`, `InPlace<index>` or `Nothing`.

template <class Codec> struct Returned {};
template <int Index> struct InPlace {};
struct Nothing {};

template <class... T> struct Types {};

// Reads a value for each codec in order, then passes them all to `use`.
template <class Use, class... Done> auto with_arguments(Types<>, Types<>, Use use, Done &...done) {
    return use(done...);
}
template <class Codec, class... Codecs, class T, class... Ts, class Use, class... Done>
auto with_arguments(Types<Codec, Codecs...>, Types<T, Ts...>, Use use, Done &...done) {
    auto argument = Codec::template read<std::decay_t<T>>();
    return with_arguments(Types<Codecs...>(), Types<Ts...>(), use, done..., argument);
}

template <int Index, class Codec, class... Codecs, class T, class... Ts> void write_nth(T &first, Ts &...rest) {
    if constexpr (Index == 0)
        Codec::write(first);
    else
        write_nth<Index - 1, Codecs...>(rest...);
}

// A codec's usual type, had `int` been no macro.
template <class Codec> struct Narrow { using Type = typename Codec::Usual; };
template <> struct Narrow<Int> { using Type = int; };
template <class Item> struct Narrow<Array<Item>> { using Type = std::vector<typename Narrow<Item>::Type>; };

// The ways to pass a value to a constructor, the usual one first.
template <class Codec, class U = typename Codec::Usual, class N = typename Narrow<Codec>::Type>
using Ways =
    std::conditional_t<std::is_scalar_v<U>, Types<U &>,
                       std::conditional_t<std::is_same_v<U, N>, Types<U &, U &&>, Types<U &, U &&, N &, N &&>>>;

// A constructor has no address to read its types from, so this tries each way for each argument. It gives the first
// `Types` that fit, or else `Nothing`.
template <class Class, class... Chosen> auto fitting(Types<Chosen...>) {
    return std::conditional_t<std::is_constructible_v<Class, Chosen...>, Types<Chosen...>, Nothing>();
}
template <class Class, class... Chosen, class Way, class... Others, class... Later>
auto fitting(Types<Chosen...> chosen, Types<Way, Others...>, Later... later) {
    auto found = fitting<Class>(Types<Chosen..., Way>(), later...);
    if constexpr (std::is_same_v<decltype(found), Nothing> && sizeof...(Others) > 0)
        return fitting<Class>(chosen, Types<Others...>(), later...);
    else
        return found;
}

template <class... Codecs> struct Parameters {
    template <class Codec, class Call, class... A> static void answer(Returned<Codec>, Call call, A &...arguments) {
        Codec::write(call(arguments...));
    }
    template <int Index, class Call, class... A> static void answer(InPlace<Index>, Call call, A &...arguments) {
        call(arguments...);
        write_nth<Index, Codecs...>(arguments...);
    }
    template <class Call, class... A> static void answer(Nothing, Call call, A &...arguments) {
        call(arguments...);
        judge_write_raw("null");
    }

    template <class Result, class... T, class Call> static void run(Types<T...> types, Call call) {
        with_arguments(Types<Codecs...>(), types, [&](auto &...arguments) { answer(Result(), call, arguments...); });
    }

    // The usual types come first, because they also reach overloads, templates and default arguments.
    template <class Result, class Object, class Call, class Declared>
    static void call(Object &object, Call by_name, Declared declared) {
        if constexpr (std::is_invocable_v<Call, Object &, typename Codecs::Usual &...>)
            run<Result>(Types<typename Codecs::Usual...>(),
                        [&](auto &...arguments) -> decltype(auto) { return by_name(object, arguments...); });
        else
            call_as_declared<Result>(object, by_name, declared(object));
    }

    template <class Result, class Object, class Call, class... T>
    static void call_as_declared(Object &object, Call by_name, Types<T...> types) {
        run<Result>(types, [&](auto &...arguments) -> decltype(auto) {
            return by_name(object, static_cast<T &&>(arguments)...);
        });
    }

    // If nothing fits, the compiler explains why the usual types do not.
    template <class Class, class Use> static void with_object(Use use) {
        using Found = decltype(fitting<Class>(Types<>(), Ways<Codecs>()...));
        using Usual = Types<typename Codecs::Usual &...>;
        construct<Class>(std::conditional_t<std::is_same_v<Found, Nothing>, Usual, Found>(), use);
    }

    // The arguments outlive `use`, since an object may keep references to them. The object is on the heap, since it
    // may hold large arrays, and `new Class()` zeroes the members that have no initialiser.
    template <class Class, class... T, class Use> static void construct(Types<T...> types, Use use) {
        with_arguments(Types<Codecs...>(), types, [&](auto &...arguments) {
            Class *object = new Class(static_cast<T>(arguments)...);
            use(*object);
            std::cout.flush();
            delete object;
        });
    }
};

template <class R, class... T> Types<T...> parameters_of(R (*)(T...));
template <class R, class C, class... T> Types<T...> parameters_of(R (C::*)(T...));
template <class R, class C, class... T> Types<T...> parameters_of(R (C::*)(T...) const);

template <class Tag, class F> auto parameters_of(Tag &, F function) -> decltype(parameters_of(function));

// Stands in for the object of a function that has none.
struct NoObject {};

} // namespace judge_harness

// The last two arguments of `Parameters::call`. Both depend on their parameter, so only the one in use must compile.
#define JUDGE_CALLEE(callee, address)                                                                                  \
    []([[maybe_unused]] auto &judge_self,                                                                              \
       auto &&...judge_values) -> decltype(callee(decltype(judge_values)(judge_values)...)) {                          \
        return callee(decltype(judge_values)(judge_values)...);                                                        \
    },                                                                                                                 \
        [](auto &judge_self) { return decltype(judge_harness::parameters_of(judge_self, address))(); }
#define JUDGE_METHOD(name) JUDGE_CALLEE(judge_self.name, &std::remove_reference_t<decltype(judge_self)>::name)
#define JUDGE_FUNCTION(path) JUDGE_CALLEE(path, &path)
