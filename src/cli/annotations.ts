import { mkdir, writeFile } from "node:fs/promises";
import { userInfo } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import type { ExtractorOptions } from "../extraction/openExtractor.ts";
import { FORMATS, type Format } from "../training/formats/readDataSet.ts";
import { addModelOptions, corpusOption } from "./options.ts";
import { interruption, printable } from "./terminal.ts";
import { addDataOptions, type DataOptions, readDataSets } from "./trainingOptions.ts";
import { withDatabase, withService } from "./withService.ts";

interface ImportOptions extends DataOptions, ExtractorOptions {
  corpus: string;
  author?: string;
  partial?: boolean;
  extendOntology?: boolean;
}

export const annotationsCommand = new Command("annotations").description(
  "import, export, list and undo a corpus's annotations",
);

addDataOptions(addModelOptions(annotationsCommand.command("import")))
  .description("ingest a data set's texts, with their labels as annotations")
  .argument("<files...>")
  .addOption(corpusOption)
  .option("--partial", "the texts may hold mentions and facts that are not labelled")
  .option("--extend-ontology", "add the labels that the corpus lacks")
  .option("--author <name>", "(default: your user name)")
  .action(async (files: string[], options: ImportOptions) => {
    const documents = await readDataSets(files, options);
    const [{ importAnnotations }, { followJobs }] = await Promise.all([
      import("../jobs/importAnnotations.ts"),
      import("./followJobs.ts"),
    ]);
    await withService({ ...options, kinds: ["INGEST"] }, async (service) => {
      const { corpus, author = userInfo().username, partial, extendOntology = false } = options;
      const { job, annotations, skippedFacts } = await importAnnotations(service, documents, {
        corpus,
        author,
        complete: !partial,
        extendOntology,
      });
      await followJobs(service.database, [job.id], interruption());
      console.log(
        `Corpus ${JSON.stringify(corpus)}: ${annotations} texts annotated${skippedFacts > 0 ? `; ${skippedFacts} facts have an end that is not in their text` : ""}`,
      );
    });
  });

annotationsCommand
  .command("export")
  .description("write the annotated passages as a data set")
  .addOption(corpusOption)
  .addOption(new Option("--format <format>").choices(FORMATS).default("spangraph"))
  .requiredOption("--out <folder>")
  .action(({ corpus, format, out }: { corpus: string; format: Format; out: string }) =>
    withDatabase(async (database) => {
      const [{ readExamples }, { rulesOf }, { writeDataSet }] = await Promise.all([
        import("../curation/readExamples.ts"),
        import("../graph/corpora.ts"),
        import("../training/formats/writeDataSet.ts"),
      ]);
      const examples = await readExamples(database, await rulesOf(database, corpus));
      await mkdir(out, { recursive: true });
      for (const { name, content } of writeDataSet(format, examples))
        await writeFile(join(out, name), content);
      console.log(`${examples.length} passages in ${out}`);
    }),
  );

annotationsCommand
  .command("list")
  .addOption(corpusOption)
  .action(({ corpus }: { corpus: string }) =>
    withDatabase(async (database) => {
      const [{ eachPage }, { annotationsOf }] = await Promise.all([
        import("../graph/queries/Listing.ts"),
        import("../graph/queries/listings.ts"),
      ]);
      for await (const page of eachPage(database, annotationsOf("corpus", {}), corpus)) {
        for (const { id, createdAt, author, state, kind, summary } of page)
          console.log(printable([id, createdAt, author, state, kind, summary].join("  ")));
      }
    }),
  );

annotationsCommand
  .command("undo")
  .argument("<id>")
  .addOption(corpusOption)
  .action((id: string, { corpus }: { corpus: string }) =>
    withDatabase(async (database) => {
      const { kind, summary } = await (await import("../graph/annotate.ts")).undoAnnotation(
        database,
        corpus,
        id,
      );
      console.log(printable(`Undone: ${kind} ${summary}`));
    }),
  );
