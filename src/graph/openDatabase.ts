import envPaths from "env-paths";
import neo4j, { type Driver } from "neo4j-driver";
import { SpangraphError } from "../SpangraphError.ts";
import { createDriver, type Login } from "./createDriver.ts";
import { Database } from "./Database.ts";
import { migrate } from "./migrations.ts";
import { joinLocalServer, type LocalServer } from "./server/joinLocalServer.ts";

export interface OpenedDatabase {
  database: Database;
  /** Set when Spangraph runs the server itself. */
  local?: LocalServer;
}

type Environment = Record<string, string | undefined>;

async function connect(login: Login): Promise<Driver> {
  const { uri, user, name: database } = login;
  // An address may carry credentials, which must not reach a log.
  const shown = uri.replace(/\/\/[^/]*@/, "//");
  let driver: Driver | undefined;
  try {
    driver = createDriver(login);
    await driver.getServerInfo({ database });
    return driver;
  } catch (cause) {
    await driver?.close();
    if (cause instanceof neo4j.Neo4jError && cause.code.includes(".Security.")) {
      throw new SpangraphError(
        "NEO4J_LOGIN_FAILED",
        `Neo4j at ${shown} refused the user "${user}"; set NEO4J_USERNAME and NEO4J_PASSWORD to a login that it accepts.`,
        { cause },
      );
    }
    throw new SpangraphError(
      "NEO4J_UNREACHABLE",
      `The database "${database}" cannot be reached at ${shown}; start Neo4j, correct NEO4J_URI, or unset it to let Spangraph run its own.`,
      { cause },
    );
  }
}

/** Connects to `NEO4J_URI` or, without one, to the server of `SPANGRAPH_HOME`, and brings its format up to date. */
export async function openDatabase(
  environment: Environment = process.env,
  report: (message: string) => void = () => {},
): Promise<OpenedDatabase> {
  const { NEO4J_URI, NEO4J_USERNAME, NEO4J_USER, NEO4J_PASSWORD, NEO4J_DATABASE, SPANGRAPH_HOME } =
    environment;
  const home = SPANGRAPH_HOME || envPaths("spangraph", { suffix: "" }).data;
  const local = NEO4J_URI ? undefined : await joinLocalServer(home, environment, report);
  const login = local
    ? { uri: local.uri, user: local.user, password: local.password, name: "neo4j" }
    : {
        uri: NEO4J_URI!,
        user: NEO4J_USERNAME || NEO4J_USER || "neo4j",
        password: NEO4J_PASSWORD ?? "",
        name: NEO4J_DATABASE || "neo4j",
      };
  const leave = async () => local?.leave();

  let database: Database | undefined;
  try {
    database = new Database(await connect(login), login, leave);
    await migrate(database);
    return { database, local };
  } catch (error) {
    await (database ? database.close() : leave());
    throw error;
  }
}
