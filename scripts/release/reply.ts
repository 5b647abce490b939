/** The fields that the recorder uses, of whichever operation has them. */
export interface Reply {
  id: string
  outcome: { id: string }
  digest: string
  token: string
}

/** Makes a refusal end the recording. */
export async function done(call: Promise<Reply & { ok: boolean }>): Promise<Reply> {
  const reply = await call
  if (!reply.ok) throw new Error(JSON.stringify(reply))
  return reply
}
