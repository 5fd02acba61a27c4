/** In the order in which they are decided: the back end sets the language that later choices follow. */
export const AREAS = [
  'back-end',
  'data-store',
  'front-end',
  'access',
  'api-style',
  'background-jobs',
  'email',
  'texts',
  'payments',
  'hosting',
  'testing',
] as const
export type Area = (typeof AREAS)[number]

/** What a decision can be about. */
export type Matter = Area | 'success-criteria'

/** `name` is the engineer's word, and `question` the same for everyone else. */
export const MATTERS: Record<Matter, { name: string; question: string }> = {
  'back-end': { name: 'Back end', question: 'What does the work behind the screens?' },
  'data-store': { name: 'Data store', question: 'Where is the information kept?' },
  'front-end': { name: 'Front end', question: 'How are the screens built?' },
  access: { name: 'Access', question: 'How do people sign in?' },
  'api-style': { name: 'API style', question: 'How do screens and other programs talk to it?' },
  'background-jobs': { name: 'Background jobs', question: 'What does the work that happens later, by itself?' },
  email: { name: 'Email', question: 'How is email sent?' },
  texts: { name: 'Text messages', question: 'How are text messages sent?' },
  payments: { name: 'Payments', question: 'How is money taken?' },
  hosting: { name: 'Hosting', question: 'Where does it run?' },
  testing: { name: 'Testing', question: 'How is it checked before a release?' },
  'success-criteria': { name: 'Success criterion', question: 'How will you know that it worked?' },
}
