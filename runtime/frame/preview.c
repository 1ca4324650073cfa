// Showing a pose without advancing: a pause, on a copy of the node.
#include "frame/check_frame.h"

yure_result yure_node_show(const yure_node *node, const yure_frame *frame, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    yure_frame pause;
    yure_frame_init(&pause, sizeof pause);
    if (!yure_check_present(&check, "frame", frame) ||
        !yure_take_sized(&check, "frame", &pause, frame, YURE_LEAST_FRAME))
        return check.result;
    pause.delta_time = 0;
    yure_frame_copy unused;
    if (!yure_take_frame(&check, node, &pause, &unused))
        return check.result;
    return yure_node_evaluate(yure_copy_node(node, pause.scratch), &pause, error);
}
