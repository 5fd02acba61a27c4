/** Words that stand before a determiner without being a verb. They are few, where verbs are without number. */
const NOT_A_VERB = new Set(
  `about above across after against all almost along also although among and any anyone anything are around at because before
  behind below beside between beyond both but by can could despite did do during each either even every everyone everything except
  for from given had half here how however i if in inside instead into it just later like may maybe meanwhile might must near
  neither never nor not nothing now of off often on once only onto or otherwise outside over people per quite rather shall should
  since so something soon still such than that then there they though through throughout till to today tomorrow toward twice under
  unlike until upon via we were what whatever when whenever where wherever whether which while who why will with within without
  would yesterday yet you`.split(/\s+/),
)
/** As in "Deleting", "Opened", "Files" and "Usually", but not in "Bring", "Seed", "Pass" or "Apply". */
const INFLECTED = /[aeiouy].*ing$|(?<!e|^emb|^shr)ed$|[^su]s$|(?<!p)ly$/
const OPENING = /^([a-z]+(?:-[a-z]+)?) (?:an?|the|all|any|each|every|both|its|their|my|our) /
const SUBORDINATE =
  /[,;:] | (?:that|which|who|whose|where|when|whenever|if|unless|until|while|once|after|before|so|as) /
const AUXILIARY = / (?:is|are|was|were|has|have|does|can|cannot|must|should|shall|will)\b/

/** Whether a text is an order, whatever its verb: "Translate every screen", but not "Text the user types is kept". */
export function opensWithCommand(text: string): boolean {
  const [main = ''] = text.toLowerCase().split(SUBORDINATE, 1)
  const [, first] = OPENING.exec(main) ?? []
  return first !== undefined && !NOT_A_VERB.has(first) && !INFLECTED.test(first) && !AUXILIARY.test(main)
}
