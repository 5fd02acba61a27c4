import { call, refusalResponse } from '@/app/_server/call'
import { isReadName, readNamed, type ReadInput, type ReadName } from '@/app/api/read/reads'

export async function GET(request: Request, { params }: { params: Promise<{ name: string }> }): Promise<Response> {
  const { name } = await params
  if (!isReadName(name)) return refusalResponse({ code: 'not_found', message: 'There is no such read.' })
  let input: unknown
  try {
    input = JSON.parse(new URL(request.url).searchParams.get('input') ?? '{}')
  } catch {
    return refusalResponse({ code: 'invalid', message: 'The "input" parameter must be JSON.' })
  }
  // The operation validates its own input.
  const result = await call(readNamed(name), input as ReadInput<ReadName>)
  if (!result.ok) return refusalResponse(result.refusal)
  return Response.json(result.value, { headers: { 'Cache-Control': 'no-store' } })
}
