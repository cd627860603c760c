// Calls a function-style solution: reads its arguments as JSON and prints its result as JSON, until the input ends.
// It is included before the solution, whose macros therefore cannot reach it.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>
#include <unistd.h>
#include <utility>
#include <vector>

namespace gridiff {

template <class... Parameters>
using Arguments = std::tuple<std::decay_t<Parameters>...>;

[[noreturn]] inline void fail(const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(2);
}

// Returns a stream to the standard output, and sends nowhere whatever else is printed.
inline std::FILE* take_standard_output() {
    std::FILE* const taken = ::fdopen(::dup(STDOUT_FILENO), "w");
    if (!taken || !std::freopen("/dev/null", "w", stdout)) fail("cannot redirect the standard output");
    return taken;
}

// Initialized before the solution's globals, whose constructors may print.
static std::FILE* const answers = take_standard_output();

// A result with more nodes has a cycle.
constexpr std::size_t most_nodes = 2000000;

template <class Node, class = void>
constexpr bool is_tree = false;
template <class Node>
constexpr bool is_tree<Node, std::void_t<decltype(Node::left)>> = true;

// Whether an argument has named a node of a tree by its value. A node that is returned is then written so too.
inline bool is_by_value = false;

// A tree's nodes and their missing children, level by level.
template <class Node>
std::vector<Node*> places_in(Node* root) {
    std::vector<Node*> places{root};
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (Node* const node = places[index]) places.insert(places.end(), {node->left, node->right});
        if (places.size() > 2 * most_nodes) fail("the result has a cycle");
    }
    return places;
}

// Reads arguments from the standard input, each as the type that the solution wants.
class Reader {
public:
    Reader() {
        for (int byte; (byte = ::getc_unlocked(stdin)) != EOF;) text += char(byte);
        next = text.c_str();
    }

    bool is_over() { return accept("") && !*next; }

    template <class Values>
    Values read_arguments() {
        Values values;
        position = 0;
        is_by_value = false;
        std::apply([this](auto&... value) { ((++position, accept(","), read(value)), ...); }, values);
        return values;
    }

    // The same, between the brackets of a list.
    template <class Values>
    Values read_list_of_arguments() {
        expect("[");
        Values values = read_arguments<Values>();
        expect("]");
        return values;
    }

    void expect(const char* sign) {
        accept(",");
        require(accept(sign));
    }

private:
    std::string text;
    const char* next = nullptr;
    void* last_tree = nullptr;
    int position = 0;

    void require(bool holds) const {
        if (!holds) fail("argument " + std::to_string(position) + " does not fit the type of its parameter");
    }

    bool accept(const char* word) {
        while (*next == ' ' || *next == '\t' || *next == '\r' || *next == '\n') ++next;
        const char* end = next;
        while (*word && *word == *end) ++word, ++end;
        if (!*word) next = end;
        return !*word;
    }

    void read(bool& value) {
        value = accept("true");
        require(value || accept("false"));
    }

    void read(char& value) {
        std::string text;
        read(text);
        require(text.size() == 1);
        value = text[0];
    }

    template <class T>
    void read(T& value) {
        static_assert(std::is_arithmetic_v<T>, "an argument must be a number, a bool, a char, a string or a vector of these");
        char* end = nullptr;
        errno = 0;
        if constexpr (std::is_floating_point_v<T>) {
            value = T(std::strtod(next, &end));
        } else if constexpr (std::is_signed_v<T>) {
            const long long wide = std::strtoll(next, &end, 10);
            require((value = T(wide)) == wide && !errno);
        } else {
            require(!accept("-"));
            const unsigned long long wide = std::strtoull(next, &end, 10);
            require((value = T(wide)) == wide && !errno);
        }
        require(end != next);
        next = end;
    }

    void read(std::string& text) {
        require(accept("\""));
        for (; *next != '"'; ++next) {
            require(*next);
            if (*next == '\\') read_escape(text);
            else text += *next;
        }
        ++next;
    }

    // Leaves `next` on the escape's last character.
    void read_escape(std::string& text) {
        const char letter = *++next;
        require(letter);
        if (letter != 'u') {
            const std::size_t control = std::string("btn fr").find(letter);
            text += control == std::string::npos ? letter : char('\b' + control);
            return;
        }
        unsigned code = read_code_unit();
        if (code >> 10 == 0xD800 >> 10 && next[1] == '\\' && next[2] == 'u') {
            next += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (read_code_unit() & 0x3FF);
        }
        const int further = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        text += char((further ? 0xFF80 >> further : 0) | code >> 6 * further);
        for (int rest = further; rest-- > 0;) text += char(0x80 | (code >> 6 * rest & 0x3F));
    }

    unsigned read_code_unit() {
        char digits[5] = {};
        for (int index = 0; index < 4; ++index) require((digits[index] = *++next));
        return unsigned(std::strtoul(digits, nullptr, 16));
    }

    template <class T>
    void read(std::vector<T>& items) {
        require(accept("["));
        while (!accept("]")) {
            require(items.empty() || accept(","));
            T item{};
            read(item);
            items.push_back(std::move(item));
        }
        // Spare capacity would hide an access past the end from the address sanitizer.
        items.shrink_to_fit();
    }

    template <class Node>
    void read(Node*& first) {
        first = nullptr;
        if (!accept("[")) return find(first);
        // Where the next nodes go.
        std::vector<Node**> places{&first};
        for (std::size_t index = 0; !accept("]"); ++index) {
            require(index == 0 || accept(","));
            if (accept("null")) continue;
            require(index < places.size());
            Node* const node = *places[index] = read_node<Node>();
            if constexpr (is_tree<Node>) places.insert(places.end(), {&node->left, &node->right});
            else places.push_back(&node->next);
        }
        last_tree = first;
    }

    template <class Node>
    Node* read_node() {
        decltype(Node::val) value;
        read(value);
        return new Node(value);
    }

    // The last tree's node with the value that comes next, or else a new one.
    template <class Node>
    void find(Node*& found) {
        require(is_tree<Node>);
        found = read_node<Node>();
        is_by_value = true;
        if constexpr (is_tree<Node>) {
            for (Node* const node : places_in(static_cast<Node*>(last_tree))) {
                if (node && node->val == found->val) return void(found = node);
            }
        }
    }
};

struct Writer {
    static void write(bool value) { std::fputs(value ? "true" : "false", answers); }
    static void write(char value) { write(std::string(1, value)); }
    static void write(const char* text) { write(std::string(text)); }

    static void write(const std::string& text) {
        std::fputc('"', answers);
        for (const unsigned char byte : text) {
            const char* const format = byte < ' ' ? "\\u%04x" : byte == '"' || byte == '\\' ? "\\%c" : "%c";
            std::fprintf(answers, format, byte);
        }
        std::fputc('"', answers);
    }

    template <class T>
    static void write(const T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            write_double(double(value));
        } else if constexpr (std::is_integral_v<T>) {
            std::fputs(std::to_string(value).c_str(), answers);
        } else if constexpr (std::is_pointer_v<T>) {
            write_nodes(value);
        } else {
            const char* separator = "";
            std::fputc('[', answers);
            for (const typename T::value_type& item : value) {
                std::fputs(std::exchange(separator, ","), answers);
                write(item);
            }
            std::fputc(']', answers);
        }
    }

    template <class Node>
    static void write_nodes(Node* first) {
        if (is_by_value) return write_value_of(first);
        std::vector<Node*> places;
        if constexpr (is_tree<Node>) {
            places = places_in(first);
            while (!places.empty() && !places.back()) places.pop_back();
        } else {
            for (Node* node = first; node; node = node->next) {
                places.push_back(node);
                if (places.size() > most_nodes) fail("the result has a cycle");
            }
        }
        std::fputc('[', answers);
        for (std::size_t index = 0; index < places.size(); ++index) {
            if (index > 0) std::fputc(',', answers);
            write_value_of(places[index]);
        }
        std::fputc(']', answers);
    }

    template <class Node>
    static void write_value_of(const Node* node) {
        if (node) write(node->val);
        else std::fputs("null", answers);
    }

    // With no more digits than it takes to read the same value back.
    static void write_double(double value) {
        char text[32];
        for (int digits = 15; digits <= 17; ++digits) {
            std::snprintf(text, sizeof text, "%.*g", digits, value);
            if (std::strtod(text, nullptr) == value) break;
        }
        std::fputs(text, answers);
    }
};

inline void end_answer() {
    if (std::fputc('\n', answers) == EOF || std::fflush(answers)) fail("cannot print the result");
}

template <class Values, class Function>
void answer_function(Function function) {
    for (Reader reader; !reader.is_over(); end_answer()) {
        Values values = reader.read_arguments<Values>();
        if constexpr (std::is_void_v<decltype(std::apply(function, values))>) {
            std::apply(function, values);
            std::fputs("gridiff: in place\n", stderr);
            Writer::write(std::get<0>(values));
        } else {
            Writer::write(std::apply(function, values));
        }
    }
}

template <class Values, class Method>
void answer_method(Reader& reader, Method method) {
    // On the heap, since the object may keep a reference to one.
    Values& values = *new Values(reader.read_list_of_arguments<Values>());
    if constexpr (std::is_void_v<decltype(std::apply(method, values))>) {
        std::apply(method, values);
        std::fputs("null", answers);
    } else {
        Writer::write(std::apply(method, values));
    }
}

// `call` is given the object, a method's name and the reader, and passes the last to `answer_method`.
template <class Values, class Construct, class Call>
void answer_class(Construct construct, Call call) {
    for (Reader reader; !reader.is_over(); end_answer()) {
        const auto names = std::get<0>(reader.read_arguments<Arguments<std::vector<std::string>>>());
        reader.expect("[");
        Values values = reader.read_list_of_arguments<Values>();
        auto* const object = std::apply(construct, values);
        std::fputs("[null", answers);
        for (std::size_t index = 1; index < names.size(); ++index) {
            std::fputc(',', answers);
            call(*object, names[index], reader);
        }
        std::fputc(']', answers);
        reader.expect("]");
    }
}

}  // namespace gridiff

// The solution may have a `main` of its own, for tests.
#define main gridiff_own_main
