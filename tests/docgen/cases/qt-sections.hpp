#include <Absent/QObject>

/// A kitchen timer.
class Timer : public QObject {
    Q_OBJECT
    /// How long is left.
    Q_PROPERTY(int minutes READ minutes WRITE setMinutes NOTIFY ticked)

public:
    enum Tone { Bell, Buzz };
    Q_ENUM(Tone)
    /// Reads the dial.
    int minutes() const;

public Q_SLOTS:
    /// Turns the dial.
    void setMinutes(int minutes);

signals:
    /// Sent each minute.
    void ticked(const QString &label);

protected slots:
    void ring();

private slots:
    void count(QString unit);

public:
    void stop();
};

/// The same where clang can make nothing of the class.
class TIMER_EXPORT Alarm : public QObject {
    Q_OBJECT
Q_SIGNALS:
    /// Sent at dawn.
    void rang();

private Q_SLOTS:
    void snooze();
};
