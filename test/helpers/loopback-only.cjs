// Preloaded into other people's servers, which listen on every interface and may call home.
const net = require("node:net");

const { listen } = net.Server.prototype;

net.Server.prototype.listen = function (...args) {
  this.once("listening", () => console.error(`LISTENING ${this.address().port}`));
  const port = Number(process.env.LOOPBACK_PORT ?? 0);
  return listen.call(this, port, "127.0.0.1", ...args.filter((arg) => typeof arg === "function"));
};

net.Socket.prototype.connect = function () {
  process.nextTick(() => this.destroy(new Error("Outbound connections are refused in tests.")));
  return this;
};
