import { darkTheme as naiveDark, type GlobalTheme, type GlobalThemeOverrides } from 'naive-ui';
import { computed, ref, watchEffect } from 'vue';
import { darkTheme, lightTheme, rampColour } from '../../core/charts/theme';

const STORAGE_KEY = 'sonde.theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');
const system = ref(systemDark.matches ? 'dark' : 'light');
systemDark.addEventListener('change', ({ matches }) => (system.value = matches ? 'dark' : 'light'));
const chosen = ref(localStorage.getItem(STORAGE_KEY));

export const isDark = computed(() => (chosen.value ?? system.value) === 'dark');
export const theme = computed(() => (isDark.value ? darkTheme : lightTheme));

/** Switching back to the system's theme goes back to following it. */
export function toggleTheme(): void {
  const next = isDark.value ? 'light' : 'dark';
  chosen.value = next === system.value ? null : next;
  if (chosen.value) localStorage.setItem(STORAGE_KEY, next);
  else localStorage.removeItem(STORAGE_KEY);
}

watchEffect(() => {
  const { name, fontFamily, background, text, mutedText, accent, pick } = theme.value;
  const tokens = { font: fontFamily, surface: background, text, muted: mutedText, accent, pick };
  document.documentElement.dataset.theme = name;
  for (const [token, value] of Object.entries(tokens)) document.documentElement.style.setProperty(`--${token}`, value);
});

/** Props for naive-ui's config provider. */
export const naiveTheme = computed((): { theme: GlobalTheme | null; themeOverrides: GlobalThemeOverrides } => {
  const { fontFamily, background, text, mutedText, accent, axis } = theme.value;
  const towardText = (share: number): string => rampColour([accent, text], share);
  const raised = isDark.value ? rampColour([background, text], 0.06) : background;
  const danger = isDark.value ? '#ff9d8f' : '#ab2a1e';
  return {
    theme: isDark.value ? naiveDark : null,
    themeOverrides: {
      common: {
        fontFamily,
        fontSize: '13px',
        fontSizeSmall: '12px',
        fontSizeMedium: '13px',
        heightSmall: '26px',
        heightMedium: '30px',
        heightLarge: '36px',
        lineHeight: '1.45',
        borderRadius: '6px',
        primaryColor: accent,
        primaryColorHover: towardText(0.18),
        primaryColorPressed: towardText(0.3),
        primaryColorSuppl: accent,
        errorColor: danger,
        errorColorHover: rampColour([danger, text], 0.18),
        textColor1: text,
        textColor2: text,
        textColor3: mutedText,
        placeholderColor: mutedText,
        borderColor: axis,
        cardColor: background,
        modalColor: raised,
        popoverColor: raised,
      },
      Button: { fontWeight: '500', iconSizeMedium: '15px', iconSizeSmall: '14px', paddingMedium: '0 12px' },
    },
  };
});
