import { strToU8, zipSync } from 'fflate'
import { call, refusalResponse } from '@/app/_server/call'
import { getPlanFiles } from '@/lib/server/publishing/get-plan-files'

function download(name: string, type: string, body: BodyInit): Response {
  return new Response(body, {
    headers: {
      'Content-Type': type,
      'Content-Disposition': `attachment; filename="${name}"`,
      'Cache-Control': 'no-store',
    },
  })
}

export async function GET(request: Request, { params }: { params: Promise<{ planId: string }> }): Promise<Response> {
  const { planId } = await params
  const file = new URL(request.url).searchParams.get('file')
  const result = await call(getPlanFiles, { planId, file })
  if (!result.ok) return refusalResponse(result.refusal)

  const { key, files } = result.value
  const [only] = files
  if (file && only) {
    return download(only.path, file === 'plan' ? 'text/markdown; charset=utf-8' : 'application/json', only.content)
  }
  const archive = zipSync(Object.fromEntries(files.map(({ path, content }) => [path, strToU8(content)])))
  return download(`${key}.zip`, 'application/zip', new Uint8Array(archive))
}
