/** Verbs that open a request, by how their past participle is formed. */
const REGULAR = `accept adjust align allow append apply archive attach avoid bump cache calculate cancel change charge check clean clear close collapse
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
  invoke isolate mutate restructure populate preload prefetch prune push recompute reconnect recover relax reserve resume retain round separate terminate toggle unwrap`
const IRREGULAR: Record<string, string> = {
  build: 'built',
  catch: 'caught',
  draw: 'drawn',
  give: 'given',
  hide: 'hidden',
  keep: 'kept',
  let: 'let',
  make: 'made',
  put: 'put',
  read: 'read',
  reset: 'reset',
  override: 'overridden',
  rewrite: 'rewritten',
  run: 'run',
  send: 'sent',
  set: 'set',
  show: 'shown',
  split: 'split',
  throw: 'thrown',
  write: 'written',
}
const DOUBLING = /^(?:drop|emit|omit|format|log|pin|skip|stop|strip|trim|wrap|defer|prefer|cancel|infer|unwrap)$/
/** Endings that make a verb of any word, as in "minify" and "memoize". */
const VERB_ENDING = /^(?!spotify$|shopify$|netlify$|fastify$|amplify$|sequelize$|\w*size$)[a-z]{3,}(?:ify|ize)$/

const PARTICIPLES = new Map([
  ...REGULAR.split(/\s+/).map((verb): [string, string] => [verb, regularParticiple(verb)]),
  ...Object.entries(IRREGULAR),
])

function regularParticiple(verb: string): string {
  if (DOUBLING.test(verb)) return `${verb}${verb.slice(-1)}ed`
  return verb.replace(/(?<![aeiou])y$/, 'i').replace(/e?$/, 'ed')
}

/** Undefined for a word that is not a known verb. */
export function participleOf(verb: string): string | undefined {
  const lower = verb.toLowerCase()
  const again = lower.startsWith('re-') ? PARTICIPLES.get(lower.slice(3)) : undefined
  if (again) return `re-${again}`
  return PARTICIPLES.get(lower) ?? (VERB_ENDING.test(lower) ? regularParticiple(lower) : undefined)
}

export function thirdPersonOf(verb: string): string {
  if (verb === 'have') return 'has'
  return /(?:s|sh|ch|x|z|o)$/.test(verb) ? `${verb}es` : `${verb.replace(/(?<![aeiou])y$/, 'ie')}s`
}

/** "Added" and "Fixes" open commit messages and tickets as "Add" and "Fix" do. */
export function plainVerbOf(word: string): string | undefined {
  const lower = word.toLowerCase()
  if (participleOf(lower)) return lower
  return ['add', 'fix', 'remove', 'allow', 'prevent', 'implement', 'make', 'avoid', 'improve'].find(
    (verb) => lower === PARTICIPLES.get(verb) || lower === thirdPersonOf(verb),
  )
}
