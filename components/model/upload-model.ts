import { requestJson } from '@/components/ui/requests';
import { MODEL_SIGNATURE } from '@/lib/model/signature';

export async function isModelFile(file: File): Promise<boolean> {
  return (await file.slice(0, MODEL_SIGNATURE.length).text()) === MODEL_SIGNATURE;
}

/** Returns the address of its page. */
export async function uploadModel(file: File): Promise<string> {
  const { id } = await requestJson<{ id: string }>(
    `/api/models?${new URLSearchParams({ name: file.name })}`,
    { method: 'POST', file },
  );
  return `/models/${id}`;
}
