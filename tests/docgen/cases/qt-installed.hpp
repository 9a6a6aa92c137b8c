// What Qt's own headers would define.
#define Q_OBJECT public: static const int staticMetaObject; virtual int qt_metacall(int call); private:
#define Q_SIGNALS public
#define Q_SLOTS
#define Q_PROPERTY(...)
class QObject {};

/// A doorbell.
class Bell : public QObject {
    Q_OBJECT
    /// How loud it is.
    Q_PROPERTY(double volume MEMBER m_volume)

public Q_SLOTS:
    void press();

Q_SIGNALS:
    void rang();
};
