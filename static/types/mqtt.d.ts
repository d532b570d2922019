/** The part of MQTT.js that is used. Its own types would bring all of Node's into the page. */
declare module "mqtt/dist/mqtt.esm" {
  export interface Client {
    connected: boolean;
    on(event: "connect" | "close", listener: () => void): void;
    on(event: "error", listener: (error: { code?: number }) => void): void;
    on(event: "message", listener: (topic: string, payload: Uint8Array) => void): void;
    subscribe(topic: string, done: (error: Error | null) => void): void;
    publish(
      topic: string,
      payload: Uint8Array,
      options: { retain: boolean; qos: number },
      done: (error?: Error) => void,
    ): void;
    end(atOnce: boolean): void;
  }
  const mqtt: { connect(address: string, options: object): Client };
  export default mqtt;
}
