import { request, useAction, useQuery, useSubscription } from "../api.ts";
import { counted, type Page, percent } from "../data.ts";
import { Failure } from "./States.tsx";

const OUTCOMES = ["ingested", "unchanged", "superseded", "failed", "cancelled"] as const;
const JOB = `id kind state total progress secondsLeft createdAt ${OUTCOMES.join(" ")} errors(first: 10) { nodes { position message } }
  gainedFacts { totalCount } lostFacts { totalCount } training { loss steps isBetter losses { step loss } }`;
/** A browser keeps only six connections to a service. */
const WATCHED = 2;

interface Job extends Record<(typeof OUTCOMES)[number], number> {
  id: string;
  kind: string;
  state: string;
  total: number;
  progress: number;
  secondsLeft: number | null;
  createdAt: string;
  errors: Page<{ position: number; message: string }>;
  gainedFacts: Page<never>;
  lostFacts: Page<never>;
  training: {
    loss: number | null;
    steps: number | null;
    isBetter: boolean | null;
    losses: { step: number; loss: number }[];
  } | null;
}

const isUnderWay = ({ state }: Job) => state === "QUEUED" || state === "RUNNING";

function LossCurve({ losses, steps, loss }: NonNullable<Job["training"]>) {
  const highest = Math.max(...losses.map((point) => point.loss));
  const points = losses
    .map((point) => `${(600 * point.step) / (steps ?? 1)},${115 - (110 * point.loss) / highest}`)
    .join(" ");
  return (
    <figure className="curve">
      <svg viewBox="0 0 600 120" preserveAspectRatio="none" role="img" aria-label="Training loss">
        <polyline points={points} />
      </svg>
      <figcaption>
        Loss {loss?.toFixed(4)}, over {steps} steps
      </figcaption>
    </figure>
  );
}

function describe(job: Job): string {
  if (isUnderWay(job))
    return `${percent(job.progress)}${job.secondsLeft ? `, about ${Math.ceil(job.secondsLeft)} s left` : ""}`;
  if (job.kind === "RETRAIN")
    return job.state !== "SUCCEEDED"
      ? ""
      : job.training?.isBetter
        ? "At least as good as the model before it"
        : "Worse than the active model";
  if (job.kind === "REEXTRACT")
    return `${counted(job.gainedFacts.totalCount, "fact")} gained, ${job.lostFacts.totalCount} lost`;
  return OUTCOMES.filter((outcome) => job[outcome] > 0)
    .map((outcome) => `${job[outcome]} ${outcome}`)
    .join(", ");
}

function JobCard({ listed, isWatched }: { listed: Job; isWatched: boolean }) {
  const job =
    useSubscription<{ job: Job }>(
      `subscription ($id: ID!) { job(id: $id) { ${JOB} } }`,
      isWatched ? listed.id : undefined,
    )?.job ?? listed;
  const { run, error } = useAction();
  const control = (verb: string) => () =>
    run(() => request(`mutation ($id: ID!) { ${verb}Job(id: $id) { id } }`, { id: job.id }));
  return (
    <article className="card job">
      <div className="row">
        <span className={`badge ${job.state}`}>{job.state.toLowerCase()}</span>
        <b>
          {job.kind === "RETRAIN"
            ? "Retraining"
            : `${job.kind === "REEXTRACT" ? "Re-extracting " : ""}${counted(job.total, "document")}`}
        </b>
        <span className="muted grow">{describe(job)}</span>
        <time className="muted">{new Date(job.createdAt).toLocaleString()}</time>
        {isUnderWay(job) && (
          <button type="button" onClick={control("cancel")}>
            Cancel
          </button>
        )}
        {(job.state === "CANCELLED" || (job.state === "FAILED" && job.kind !== "INGEST")) && (
          <button type="button" onClick={control("retry")}>
            Retry
          </button>
        )}
      </div>
      {isUnderWay(job) && <progress value={job.progress} aria-label="Progress" />}
      {job.training && job.training.losses.length > 1 && <LossCurve {...job.training} />}
      {job.errors.nodes.map(({ position, message }) => (
        <p key={position} className="failure">
          {message}
        </p>
      ))}
      <Failure error={error} />
    </article>
  );
}

/** The latest jobs of these kinds, and any earlier ones that are still under way. */
export function Jobs({ corpus, kinds }: { corpus: string; kinds: string[] }) {
  const { data } = useQuery<{ jobs: Page<Job> }>(
    `query ($corpus: String!) { jobs(corpus: $corpus, first: 20) { nodes { ${JOB} } } }`,
    { corpus },
  );
  const jobs = (data?.jobs.nodes ?? [])
    .filter(({ kind }) => kinds.includes(kind))
    .filter((job, index) => index < 2 || isUnderWay(job));
  const watched = jobs.filter(isUnderWay).slice(-WATCHED);
  return jobs.map((job) => <JobCard key={job.id} listed={job} isWatched={watched.includes(job)} />);
}
