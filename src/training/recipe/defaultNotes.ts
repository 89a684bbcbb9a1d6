/** What the default model's card says beside its scores. `titles` are those of its Wikipedia articles. */
export const defaultNotes = (titles: readonly string[], isDistilled: boolean) => `
It reads English, and is rebuilt by \`spangraph train-default\`. [Performance](../../docs/performance.md) has its scores on test
data, news among it.

## Data and credits

| Data | Use | Licence |
|---|---|---|
| DocRED (Yao et al., 2019), annotated training and test documents | Training, with the teacher's facts where theirs are missing | MIT |
| Re-DocRED (Tan et al., 2022), dev documents | The first 400 for training, the last 100 for tuning | MIT |
| KnowledgeNet (Mesquita et al., 2019), folds 1 to 3 | Training and tuning | CC BY-SA 4.0 |
| CORE (Borchert et al., 2023), training passages | Training and tuning | CC BY 4.0 |
| FIRE (Hamad et al., 2024), training and dev sentences | Training and tuning | CC BY 4.0 |
| FewRel (Han et al., 2018) | Training, mostly as the teacher labels its sentences | MIT |
| Passages of ${titles.length} English Wikipedia articles | Training, as the teacher labels them | CC BY-SA 3.0 |
| Model-written passages and phrases, with invented names | Training on business news, negation, questions and suppositions | This project's |

Most of that text is from the English Wikipedia (CC BY-SA). The encoder is under Apache 2.0. The teacher is
${isDistilled ? "RoBERTa-large (Liu et al., 2019; MIT)" : "an earlier stage of this model"}, trained on the labelled sets above.

<details><summary>The Wikipedia articles</summary>

${titles.join("; ")}

</details>

## Limits

It has seen mostly the openings of Wikipedia articles. Like its labels, it can assert what a quote only implies, such
as the country of a town. It follows "she" or "the company" back to a document's one subject, and to nobody else
outside the window.
`;
