const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/))

/** Never indexed or searched for. */
export const STOP_WORDS = words(`
  a about above after again also am an and any are aren as at be because been before being below between both but by
  can cannot could couldn did didn do does doesn doing don down during each either etc few for from further had has
  hasn have haven having he her here him his how however i ie if in into is isn it its itself just ll me might more
  most much must my no nor not now of off on once only or other our ours out over own re same self shall she should
  shouldn so some such than that the their them then there these they this those though through thus to too under
  until up upon us ve very via was wasn we were what when where whether which while who whom why will with within
  without won would wouldn yet you your
`)

/** The wording of any request or bug report, whatever it is about. These count for little. */
export const FILLER_WORDS = words(`
  ability able actual actually add additional allow already always another anything app application appear approach
  attempt available avoid awesome bad basic behavior behaviour believe best better bit broken bug build case cause certain change
  chore clean cleanup code codebase com consider correct correctly create current currently def describe description
  detail different easier easy else enable enhance enhancement ensure even every everyone everything example exist expect experience fail
  false faster feat feature fine first fix follow found functionality general get github give go good great guess handle happen
  hello help hi http https idea implement implementation improve improvement incorrect instead introduce issue keep know last later
  let like little look lot make many maybe mean minor modern need never new nice nicer none note ok old one overall people perhaps please possible pr
  present pretty previous previously probably problem product project proper properly propose provide put quite rather real
  really reason recent refactor related remove reproduce result return run say see seem similar simple simply since small
  solution someone something sometimes somewhere step still stuff suggest support sure take thank thing think time
  true try two unexpected update use useful user usually version want way well whole wish work wrong www
`)
