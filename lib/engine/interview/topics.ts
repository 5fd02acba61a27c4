export const SURVEY_SECTIONS = ['pitch', 'actors', 'walkthroughs', 'backend', 'gaps', 'decision_gate'] as const
/** `scope` is the one section of the short interview. */
export const SECTIONS = ['scope', ...SURVEY_SECTIONS] as const
export type SectionId = (typeof SECTIONS)[number]

export const SECTION_NAMES: Record<SectionId, string> = {
  scope: 'The essentials',
  pitch: 'The idea',
  actors: 'Who uses it',
  walkthroughs: 'How it works',
  backend: 'Behind the scenes',
  gaps: 'Loose ends',
  decision_gate: 'Decisions',
}

/** How far the interview is once a section is confirmed, in percent. */
export const SECTION_DONE: Record<SectionId, number> = {
  scope: 100,
  pitch: 15,
  actors: 35,
  walkthroughs: 55,
  backend: 75,
  gaps: 90,
  decision_gate: 100,
}

/** What a question is about, with the words that name it in a summary or an offer. */
export const TOPIC_NAMES = {
  name: 'Name',
  oneLine: 'In one line',
  problem: 'The problem',
  audience: 'Who has the problem',
  behavior: 'What people will see',
  success: 'Signs of success',
  team: 'Team, time and budget',
  hasBackend: 'Needs a server',
  actors: 'People and systems',
  actorAbilities: 'What they can do',
  flows: 'Main things people do',
  flowSteps: 'Steps',
  flowResponse: 'What they get back',
  flowData: 'What is remembered',
  flowErrors: 'What can go wrong',
  dataStore: 'Where information is kept',
  integrations: 'Other services',
  infrastructure: 'Where it runs',
  roles: 'Who may do what',
  dataModel: 'What it keeps track of',
  api: 'Use by other software',
  access: 'Signing in',
  errors: 'When something goes wrong',
  tests: 'Checking that it works',
  security: 'Private information',
  performance: 'How busy it gets',
  deployment: 'Releasing changes',
  decisions: 'Already decided',
  decisionChoice: 'The choice',
  decisionReason: 'The reason',
  decisionAlternatives: 'What else was considered',
} as const
export type Topic = keyof typeof TOPIC_NAMES
