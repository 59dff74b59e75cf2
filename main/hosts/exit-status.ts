/** The desktop's exit status once it has told the analyst that it has to close. `npm start` then tries a browser. */
export const GAVE_UP = 70;
