"""Writes a C++ project with shared and diamond includes, and templates that every unit builds.

    unit -> left.h  -> records.h
         -> right.h -> records.h, table.h, codecs.h -> locks.h, which it does not need
         -> queue.h -> locks.h, in every third unit
"""

from pathlib import Path

UNITS = 12
RECORDS = 2
JOBS = 3
CODECS = 150

TABLE = """
template <class Row> class Table {
public:
    std::size_t size() const { return rows.size(); }
    void add(const Row &row);
    void remove(const std::string &name);
    const Row *find(const std::string &name) const;
    void rank();
    std::string list() const;
    Table above(int score) const; // no unit calls it

private:
    void index();
    std::vector<Row> rows;
    std::map<std::string, const Row *> by_name;
};
template <class Row> void Table<Row>::add(const Row &row) { rows.push_back(row); index(); }
template <class Row> void Table<Row>::index() {
    by_name.clear();
    for (const Row &row : rows)
        by_name[row.name] = &row;
}
template <class Row> void Table<Row>::remove(const std::string &name) {
    rows.erase(std::remove_if(rows.begin(), rows.end(),
                              [&](const Row &row) { return row.name == name; }), rows.end());
    index();
}
template <class Row> const Row *Table<Row>::find(const std::string &name) const {
    auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second;
}
template <class Row> void Table<Row>::rank() {
    std::sort(rows.begin(), rows.end(), [](const Row &a, const Row &b) { return a.score < b.score; });
    index();
}
template <class Row> std::string Table<Row>::list() const {
    std::string text;
    for (const Row &row : rows)
        text += row.name + " " + std::to_string(row.score) + "\\n";
    return text;
}
template <class Row> Table<Row> Table<Row>::above(int score) const {
    Table best;
    for (const Row &row : rows)
        if (row.score > score)
            best.add(row);
    return best;
}
"""

JOB = """
struct Job# { int priority; std::function<void()> run; };
class Pool# {
public:
    void post(Job# job) {
        std::lock_guard<std::mutex> hold(lock);
        jobs.push_back(std::move(job));
        ready.notify_one();
    }

private:
    std::mutex lock;
    std::condition_variable ready;
    std::deque<Job#> jobs;
};
"""

CODEC = """
struct Codec# {
    unsigned state = #;
    unsigned encode(unsigned x) { return state = (state * 31 + x) ^ (x >> (# % 13)); }
};
"""

USE = """
int use_@_#(Table<Record#> &table, const Record# &row) {
    table.add(row);
    table.rank();
    table.remove(table.list());
    return (table.find(row.name) != nullptr) + int(table.size()) + int(Codec#().encode(@));
}
"""


def repeat(text: str, count: int) -> str:
    return "".join(text.replace("#", str(number)) for number in range(count))


def includes(*names: str) -> str:
    return "".join(f"#include {name}\n" if name[0] == "<" else f'#include "{name}"\n'
                   for name in names)


def write(root: Path) -> list[str]:
    """Returns the sources, relative to `root`."""
    headers = {
        "records.h": includes("<string>", "<vector>")
        + repeat("struct Record# { std::string name; int score; };\n", RECORDS),
        "table.h": includes("<algorithm>", "<map>", "<string>", "<vector>") + TABLE,
        "locks.h": includes("<condition_variable>", "<deque>", "<functional>", "<mutex>")
        + repeat(JOB, JOBS),
        "codecs.h": includes("locks.h") + repeat(CODEC, CODECS),
        "left.h": includes("records.h") + "int left(const Record0 &);\n",
        "right.h": includes("records.h", "table.h", "codecs.h") + "int right(Table<Record0> &);\n",
        "queue.h": includes("locks.h") + "Pool0 &queue();\n",
    }
    root.mkdir()
    (root / "Makefile").touch()
    for name, text in headers.items():
        (root / name).write_text("#pragma once\n" + text)
    sources = [f"unit{number}.cc" for number in range(UNITS)]
    for number, source in enumerate(sources):
        posts = number % 3 == 0
        (root / source).write_text(
            includes("left.h", "right.h", *["queue.h"] * posts)
            + repeat(USE.replace("@", str(number)), RECORDS)
            + f"void post_{number}() {{ queue().post({{}}); }}\n" * posts)
    return sources
