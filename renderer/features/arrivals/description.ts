import { computed, ref, type Ref } from 'vue';
import type { ModelSource, Newcomer } from '../../../core/contract/arrivals';
import { fold } from '../../app/fold';
import { useProject } from '../../app/project';

export interface Draft {
  id: string;
  attributes: { name: string; value: string }[];
  /** Nodes go by id or by name. */
  links: { id: string; weight?: number }[];
  /** For ratings. Empty means every user. */
  user: string;
}

export function blankDraft(source?: ModelSource): Draft {
  const names = [source?.time ?? [], source?.attributes.map(({ name }) => name) ?? []].flat();
  return { id: '', attributes: names.map((name) => ({ name, value: '' })), links: [], user: '' };
}

interface Description {
  draft: Ref<Draft>;
  /** The id of a newcomer that is given no name. */
  fallbackId: Readonly<Ref<string>>;
  /** The ids of the nodes that the text may mean: the one with that id, or else all of that name. */
  idsMeant(text: string): string[];
  /** The newcomer as the form shows it now. */
  described(): Newcomer;
}

/** The form that describes one newcomer. */
export function useDescription(rated: () => boolean, isAdmitted: (id: string) => boolean): Description {
  const project = useProject();
  const draft = ref(blankDraft());

  const fallbackId = computed(() => {
    const stem = rated() ? 'New item' : 'Newcomer';
    let number = 1;
    while (isAdmitted(`${stem} ${number}`) || project.nodeOf(`${stem} ${number}`) !== undefined) number++;
    return `${stem} ${number}`;
  });

  function idsMeant(text: string): string[] {
    const typed = text.trim();
    if (rated() || project.nodeOf(typed) !== undefined) return [typed];
    const [ids, wanted] = [project.network!.ids, fold(typed)];
    const alike = ids.filter((_, node) => fold(project.nameOf(node)) === wanted);
    const exact = alike.filter((id) => project.nameOf(project.nodeOf(id)!) === typed);
    return exact.length > 0 ? exact : alike;
  }

  function described(): Newcomer {
    const id = draft.value.id.trim() || fallbackId.value;
    const attributes = draft.value.attributes.map((attribute) => ({ ...attribute }));
    const links = draft.value.links
      .filter((link) => link.id.trim() !== '')
      .map((link) => ({ id: idsMeant(link.id)[0] ?? link.id.trim(), weight: link.weight ?? 1 }));
    return { id, attributes: rated() ? [{ name: 'title', value: id }, ...attributes] : attributes, links };
  }

  return { draft, fallbackId, idsMeant, described };
}
