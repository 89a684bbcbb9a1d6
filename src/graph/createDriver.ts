import neo4j, { type Driver } from "neo4j-driver";

export interface Login {
  uri: string;
  user: string;
  password: string;
  /** The database's name. */
  name: string;
}

export function createDriver({ uri, user, password }: Login): Driver {
  return neo4j.driver(uri, neo4j.auth.basic(user, password), {
    disableLosslessIntegers: true,
    connectionTimeout: 10_000,
    maxTransactionRetryTime: 10_000,
    telemetryDisabled: true,
    notificationFilter: { minimumSeverityLevel: "OFF" },
  });
}
