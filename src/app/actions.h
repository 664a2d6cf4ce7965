/* What the user can ask for in every scene. A scene numbers its own actions from ACTION_OF_SCENE.
 */
#ifndef APP_ACTIONS_H
#define APP_ACTIONS_H

enum {
    ACTION_NONE,
    ACTION_START_STOP,
    ACTION_NEXT_FRAME,
    ACTION_BACK, /* the value is a number of frames */
    ACTION_RESET,
    ACTION_SPEED,
    ACTION_SCENE, /* the value is a SceneId */
    ACTION_NEXT_SCENE,
    ACTION_HELP,
    ACTION_CLOSE,
    ACTION_RELOAD,
    ACTION_SCREENSHOT,
    ACTION_GIF,
    ACTION_QUIT,
    ACTION_SAVE,
    ACTION_OPEN,
    ACTION_ANSWER, /* to the dialog: the value is an Answer */
    ACTION_DISMISS,
    /* From here on, what an action means depends on the scene. */
    ACTION_FOCUS,  /* the value is the number of one of its fields */
    ACTION_SUBMIT, /* the user has left that field with a changed text */
    ACTION_SCROLL, /* the wheel has turned by so many notches; up is negative */
    ACTION_OF_SCENE,
};

#endif
