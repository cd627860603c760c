// Calls a function-style solution: reads one line of JSON for each argument, and prints the result as JSON.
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

// Reads arguments from the standard input, each as the type that the solution wants.
class Reader {
public:
    template <class T>
    void read_argument(T& value) {
        ++position;
        line.clear();
        for (int byte; (byte = ::getc_unlocked(stdin)) != EOF && byte != '\n';) line += char(byte);
        next = line.c_str();
        read(value);
        require(accept("") && !*next);
    }

private:
    std::string line;
    const char* next = nullptr;
    int position = 0;

    void require(bool holds) const {
        if (!holds) fail("argument " + std::to_string(position) + " does not fit the type of its parameter");
    }

    bool accept(const char* word) {
        while (*next == ' ' || *next == '\t' || *next == '\r') ++next;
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

template <class Values, class Function>
void answer_one_call(Function function) {
    Values values;
    Reader reader;
    std::apply([&](auto&... value) { (reader.read_argument(value), ...); }, values);
    if constexpr (std::is_void_v<decltype(std::apply(function, values))>) {
        std::apply(function, values);
        std::fputs("gridiff: in place\n", stderr);
        Writer::write(std::get<0>(values));
    } else {
        Writer::write(std::apply(function, values));
    }
    if (std::fputc('\n', answers) == EOF || std::fflush(answers)) fail("cannot print the result");
}

}  // namespace gridiff

// The solution may have a `main` of its own, for tests.
#define main gridiff_own_main
