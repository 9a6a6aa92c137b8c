namespace kit {
namespace detail {
/// Sands a board.
void sand(int grit);
void sand(double grit);
struct Vice { int width; };
} // namespace detail
namespace saws {
/// Cuts curves.
struct Jigsaw {};
} // namespace saws

using detail::sand;
using detail::Vice;
using saws::Jigsaw;

class Tool {
public:
    Tool(int weight);
    /// Does the job.
    virtual int use(int times);

protected:
    /// Takes it apart.
    void strip();
};

struct Drill : Tool {
    using Tool::strip;
    using Tool::Tool;
    int use(int count) override;
};

template <class Bit> struct Chuck {
    /// Grips a bit.
    Chuck(const Bit &bit, int turns = sizeof(Bit));
};

enum class Speed { slow };

class Brace : public Chuck<saws::Jigsaw> {
    using Chuck::Chuck;

public:
    using enum Speed;
};

void hang(Jigsaw &saw);
} // namespace kit
