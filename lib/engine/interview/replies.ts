import { normalised } from './plain-words'

export const OFFER_OPTIONS = [
  { choice: 'switch', label: 'Switch to engineering mode' },
  { choice: 'continue', label: 'Continue the interview' },
  { choice: 'skip', label: 'Skip this question' },
] as const
export type OfferChoice = (typeof OFFER_OPTIONS)[number]['choice']

const TYPED_CHOICES: Record<OfferChoice, RegExp> = {
  switch: /^(?:1|one|(?:1 )?(?:switch(?: over| to engineering(?: mode)?)?|engineering(?: mode)?))$/,
  continue:
    /^(?:2|two|(?:2 )?(?:no )?(?:(?:continue|finish)(?: with)?(?: the)?(?: interview| survey)?|keep going|carry on|go on))$/,
  skip: /^(?:3|three|(?:3 )?(?:skip(?: it| this(?: one| question)?)?(?: for now)?|later|come back(?: to (?:it|this))?(?: later)?))$/,
}

function bare(text: string): string {
  return normalised(text)
    .replace(/[^\p{L}\p{N}']+/gu, ' ')
    .trim()
}

/** Null for a reply that is not plainly one of the three, such as "don't switch" or "1 or 2". */
export function offerChoiceOf(reply: string): OfferChoice | null {
  const core = bare(reply)
    .replace(/^(?:(?:yes|ok|okay|sure|please|let's|lets|option|number) )+/, '')
    .replace(/ (?:please|thanks|thank you)$/, '')
  return OFFER_OPTIONS.find(({ choice }) => TYPED_CHOICES[choice].test(core))?.choice ?? null
}

export function isConfirmation(text: string): boolean {
  return /^(?:(?:yes|yep|yeah|ok|okay|sure|correct|right|confirmed|lgtm|(?:that |it )?(?:looks|sounds) (?:good|right)|that'?s (?:right|correct))(?: |$)){1,3}$/.test(
    bare(text),
  )
}

export function isNavigation(text: string): boolean {
  return /^(?:next(?: question)?|continue|skip(?: it| this(?: one| question)?)?|move on)(?: please)?$/.test(bare(text))
}

/** "None", "nothing yet" and the like. */
export function isNothing(text: string): boolean {
  return /^(?:no|nope|none|nothing|nobody|no one|not yet|not really|n a)(?: (?:yet|so far|really|else|at all|for now|(?:is |has been )?decided))*$/.test(
    bare(text),
  )
}
