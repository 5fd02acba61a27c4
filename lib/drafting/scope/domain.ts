import type { Scope } from '@/lib/engine/artifacts/scope'

const ELSEWHERE =
  /\b(?:off-?site|retreat|party|wedding|birthday|dinner|lunch|catering|venue|vacation|holiday|trip|itinerary|hire|hiring|recruit\w*|(?:marketing|ad|advertising|fundraising) (?:campaign|plan|strategy)|business plan|press release|pitch deck|office move|new office|renovat\w+|garden|kitchen|marathon|workout|diet|meal plan|novel|essay|thesis|conference talk|team[- ]building)\b/i
const SOFTWARE =
  /`|\w\.[a-z]{1,4}\b|\b(?:api|app|bug|button|cli|code|column|command|component|config\w*|crash\w*|dashboard|database|deploy\w*|dialog|editor|endpoint|error|export|feature|field|file|filter|form|function|import|library|login|menu|mode|module|option|page|plugin|query|screen|script|search|server|setting|sort|support|template|test|third[- ]party|ui|url|users?|website|widget)s?\b/i

/** Non-software only when the request names another walk of life and nothing ties it to the code. */
export function domainOf(prose: string, matchesCode: boolean): Scope['domain'] {
  return ELSEWHERE.test(prose) && !SOFTWARE.test(prose) && !matchesCode ? 'non-software' : 'software'
}
