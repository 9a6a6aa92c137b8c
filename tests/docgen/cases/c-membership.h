typedef struct ctx_st *NETlink;
typedef struct NETlinkRoute_st *NETlinkRoute;
typedef struct net_socket net_socket;
typedef struct options_v2_st { int ttl; } net_options_v2;
typedef net_options_v2 net_options;
struct net_address;
typedef struct { enum { NET_V4 } family; union { int v4; }; struct net_scope { int id; } scope; } net_host, *net_host_ptr;
int net_host_port(net_host_ptr host);

/** Bytes on the wire. */
typedef struct _NetPacket NetPacket;
struct _NetPacket { int size; };
NetPacket *net_packet_new(void);

#define netLinkAddRoute netLinkAddRoute_v2
#define NET_CALLBACK(name) (*name)
#define NET_EXPORT(type) extern type

/** Adds a route. */
int netLinkAddRoute(NETlinkRoute *route, NETlink link, const net_options *options);
int netLinkRouteCost(NETlink link, NETlinkRoute route);
NET_EXPORT(int) net_peer_name(const char **out, const net_socket *socket);
void net_options_init(net_options *options);
int net_wait(int milliseconds, net_socket *socket);
int net_address_port(const struct net_address *address);

/** Sends a literal. */
#define net_socket_send_text(socket, text) 0

/** @memberof net_socket */
void shut_everything(void);

typedef int NET_CALLBACK(net_ready_cb)(net_socket *socket, void *user);
