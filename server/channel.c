#include "server/channel.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool channel_send(int socket, const void *data, size_t length)
{
    for (size_t sent = 0; sent < length;) {
        ssize_t step = write(socket, (const char *)data + sent, length - sent);
        if (step < 0 && errno != EINTR) return false;
        if (step > 0) sent += (size_t)step;
    }
    return true;
}

bool channel_receive(int socket, void *data, size_t length)
{
    for (size_t got = 0; got < length;) {
        ssize_t step = read(socket, (char *)data + got, length - got);
        if (step == 0 || (step < 0 && errno != EINTR)) return false;
        if (step > 0) got += (size_t)step;
    }
    return true;
}

bool channel_wait(int socket, int milliseconds)
{
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, milliseconds) > 0;
}
