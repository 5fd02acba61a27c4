/** Verbs that open a request. */
const VERBS = new Set(
  `accept adjust align allow append apply archive attach avoid bump cache calculate cancel change charge check clean clear close collapse
  compress compute configure convert copy correct create debounce decode deduplicate default defer delay delete deprecate detect disable disallow discard display
  document download email emit enable encode encrypt enforce ensure escape exclude expand expire export expose extend extract fetch filter fix flush focus format
  generate group handle hash highlight honor honour ignore implement import improve include increase decrease index initialize inline install introduce invalidate
  limit list load lock log mark mask merge migrate move normalize notify omit open optimize paginate parse pass persist pin post preserve prevent print
  propagate provide publish queue raise record redact redirect reduce refactor refresh refund refuse register reject release reload remember remove rename render
  replace report require resize resolve respect restore restrict retry return reuse revert revoke rotate sanitize save schedule scroll select simplify
  skip sort stop store stream strip support suppress switch sync throttle track translate treat trigger trim truncate unify update upgrade upload use validate verify warn wrap add drop
  allocate approve assign block call decouple dedupe derive insert invite link match measure mute offer prefer prioritize prompt redesign
  protect reorder serve share sign suggest tweak unlock
  abort bundle coerce combine compare compile consume detach dispatch dispose edit evaluate execute forward guard infer inherit inject
  invoke isolate mutate restructure populate preload prefetch prune push recompute reconnect recover relax reserve resume retain round separate terminate toggle unwrap
  build catch draw give hide keep leave let make put read reset override rewrite run send set show split throw write`.split(
    /\s+/,
  ),
)
/** Endings that make a verb of any word, as in "minify" and "memoize". */
const VERB_ENDING = /^(?!spotify$|shopify$|netlify$|fastify$|amplify$|sequelize$|\w*size$)[a-z]{3,}(?:ify|ize)$/
/** "Added" and "Fixes" open commit messages and tickets as "Add" and "Fix" do. */
const INFLECTED = ['add', 'fix', 'remove', 'allow', 'prevent', 'implement', 'make', 'avoid', 'improve']

export function isVerb(word: string): boolean {
  const lower = word.toLowerCase()
  return VERBS.has(lower.replace(/^re-/, '')) || VERB_ENDING.test(lower)
}

export function plainVerbOf(word: string): string | undefined {
  const lower = word.toLowerCase()
  return isVerb(lower) ? lower : INFLECTED.find((verb) => ['s', 'es', 'd', 'ed'].some((end) => lower === verb + end))
}
